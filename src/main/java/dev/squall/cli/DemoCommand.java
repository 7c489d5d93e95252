package dev.squall.cli;

import picocli.CommandLine.Command;

@Command(
        name = "demo",
        description = "Controls a simulated robot.",
        subcommands = {QuadrotorCommand.class, HumanoidCommand.class, ScenariosCommand.class})
final class DemoCommand {}
