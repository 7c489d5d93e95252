package dev.squall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.squall.qp.Method;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The entry point of the command line. */
@Command(
        name = "squall",
        description = "Solves the quadratic programs of model predictive control.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false)
public final class Main {
    private static final List<Class<?>> COMMANDS =
            List.of(SolveCommand.class, MpcCommand.class, DemoCommand.class, DevicesCommand.class);

    private Main() {}

    public static void main(String[] arguments) {
        // TornadoVM prints its notices to System.out, but standard output is for results alone.
        System.setOut(System.err);
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8);
        PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        Restart.whenDevicesAreSought();
        try {
            System.exit(run(out, err, arguments));
        } catch (Restart restart) {
            System.exit(Failure.of(restart.execute(arguments)).tell(err));
        }
    }

    /** Runs one command and returns its exit status. */
    static int run(PrintWriter out, PrintWriter err, String... arguments) {
        CommandLine line = commandLine(arguments)
                .setOut(new PrintWriter(new StrictWriter(out), true))
                .setErr(err)
                .setExpandAtFiles(false)
                .registerConverter(Method.class, word -> Words.constant(Method.values(), word))
                .setParameterExceptionHandler((fault, _) -> misused(err, fault))
                .setExecutionExceptionHandler((fault, _, _) -> Failure.of(fault).tell(err));
        try {
            int status = line.execute(arguments);
            line.getOut().flush();
            return status;
        } catch (StrictWriter.Broken _) {
            return new Failure("standard output cannot be written", Exit.BAD_INPUT).tell(err);
        }
    }

    /** Adds only the command that is named, if one is: reflecting on all takes longer than a small solve. */
    private static CommandLine commandLine(String[] arguments) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> arguments.length > 0
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        CommandLine line = new CommandLine(new Main());
        (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
        return line;
    }

    private static int misused(PrintWriter err, ParameterException fault) {
        String command = fault.getCommandLine().getCommandSpec().qualifiedName();
        return new Failure(fault.getMessage() + " (see '" + command + " --help')", Exit.BAD_INPUT).tell(err);
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"squall " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
