package dev.squall.engine.cpu.arrow;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.engine.arrow.ArrowMachine;
import dev.squall.engine.arrow.ArrowMachineContract;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.arrow.Elimination;
import org.junit.jupiter.api.Nested;

/** Holds each tiling to the contract on every shape, whichever the engine would choose. */
class CpuArrowMachineTest {
    abstract static class Tiled extends ArrowMachineContract {
        abstract Tiling tiling();

        @Override
        protected Device device() {
            return Devices.CPU;
        }

        @Override
        protected int randomShapes() {
            return 200;
        }

        @Override
        protected ArrowMachine open(ArrowShape shape, Elimination elimination, int count, int threads) {
            return new CpuArrowMachine(elimination.schedule(shape, 64), tiling(), count, threads);
        }
    }

    @Nested
    class LanesWithinBlocks extends Tiled {
        @Override
        Tiling tiling() {
            return new WithinBlocks();
        }
    }

    @Nested
    class LanesWithinBlocksOnNarrowMachines extends Tiled {
        @Override
        Tiling tiling() {
            return new WithinBlocks(new SingleKernels());
        }
    }

    @Nested
    class LanesAcrossScenarios extends Tiled {
        @Override
        Tiling tiling() {
            return new AcrossScenarios();
        }
    }
}
