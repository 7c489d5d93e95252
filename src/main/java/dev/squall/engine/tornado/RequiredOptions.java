package dev.squall.engine.tornado;

import dev.squall.engine.DeviceException;
import java.util.List;
import java.util.Properties;
import java.util.function.Predicate;

/** The defaults of TornadoVM that would make answers wrong or slow. The file {@code tornado-config} replaces them. */
final class RequiredOptions {
    private record Option(String name, String wanted, Predicate<String> accepts) {}

    private static final List<Option> OPTIONS = List.of(
            flag("tornado.recover.bailout", false),
            range("tornado.max.events", 64, 1024),
            range("tornado.tvm.maxbytecodesize", 65_536, Integer.MAX_VALUE),
            new Option("tornado.device.memory", "set", value -> true),
            flag("tornado.compiler.fullInlining", true),
            new Option(
                    "tornado.opencl.compiler.flags",
                    "set, without relaxed mathematics",
                    value -> !value.matches(".*-cl-(fast-relaxed|finite|unsafe)-math.*")),
            flag("tornado.enable.fma", false),
            flag("tornado.enable.nativeFunctions", false),
            flag("tornado.enable.mathOptimizations", false),
            flag("tornado.enable.fastMathOptimizations", false));

    private RequiredOptions() {}

    /** Throws, naming the first option that is missing or unsafe. */
    static void check(Properties properties) {
        for (Option option : OPTIONS) {
            String value = properties.getProperty(option.name());
            if (value == null || !option.accepts().test(value)) {
                throw new DeviceException("the option " + option.name() + " must be " + option.wanted() + ", but is "
                        + (value == null ? "not set" : value) + ": start Java with Squall's @tornado-config");
            }
        }
    }

    private static Option flag(String name, boolean wanted) {
        return new Option(name, String.valueOf(wanted), String.valueOf(wanted)::equalsIgnoreCase);
    }

    private static Option range(String name, int least, int most) {
        return new Option(
                name,
                most == Integer.MAX_VALUE ? "at least " + least : "from " + least + " to " + most,
                value -> value.matches("\\d{1,9}")
                        && Integer.parseInt(value) >= least
                        && Integer.parseInt(value) <= most);
    }
}
