package dev.squall.mpc.tornado;

import dev.squall.engine.tornado.TestDevice;
import dev.squall.mpc.ScenarioContract;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each shape takes a compilation of its own, so other numbers of shared steps are tried only if a property lists them. */
class DeviceScenarioTest extends ScenarioContract {
    @Override
    protected String device() {
        return TestDevice.get().id();
    }

    @Override
    protected int trees() {
        return 1;
    }

    @Override
    protected IntStream sharedSteps() {
        return Stream.of(System.getProperty("squall.sharedSteps", "3").split(",", -1))
                .mapToInt(Integer::parseInt);
    }
}
