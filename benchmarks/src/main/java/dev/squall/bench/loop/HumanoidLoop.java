package dev.squall.bench.loop;

import dev.squall.demo.PushRecovery;
import dev.squall.qp.Settings;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.mult.VectorVectorMult_DDRM;

/** The Unitree G1 under its push, in MuJoCo. */
final class HumanoidLoop extends ControllerLoop {
    private final PushRecovery push;
    private final DMatrixRMaj stateWeight;
    private final int steps;

    HumanoidLoop(PushRecovery push, Settings settings, int steps) {
        super(push.problem().settings(settings).build());
        this.push = push;
        this.steps = steps;
        stateWeight = push.humanoid().stateWeight();
    }

    @Override
    public int steps() {
        return steps;
    }

    @Override
    void place() {
        push.humanoid().stand();
    }

    @Override
    public void measure(int step) {
        state = push.humanoid().state();
    }

    @Override
    public double apply(int step, double[] input) {
        push.humanoid().step(input, push.push(step));
        DMatrixRMaj x = DMatrixRMaj.wrap(state.length, 1, state);
        return VectorVectorMult_DDRM.innerProdA(x, stateWeight, x) + square(input);
    }
}
