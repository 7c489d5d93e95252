package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.engine.Device;
import dev.squall.engine.DeviceException;
import dev.squall.engine.Devices;
import dev.squall.engine.VectorMath;
import dev.squall.engine.step.Fit;
import dev.squall.engine.step.StepEngine;
import dev.squall.engine.step.StepMachine;
import dev.squall.engine.step.StepShape;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a step on a device, which is sent only what has changed since the last. */
final class DeviceSearch implements Search {
    /** The iterations after which the solver takes over, besides as many as there are variables. */
    private static final int PATIENCE = 100;

    private final Layout layout;
    private final Stage[] stages;
    private final Law law;
    private final ParametricQp qp;
    private final WarmStart iterate;
    private final Settings settings;
    private final StepMachine machine;
    private final int inputs;

    // The machine's rows are the inputs, then the problem's rows.
    private final double[] lower;
    private final double[] upper;
    private final double[] prices;
    private final double[] sources;
    private final double[] multipliers;

    /** Each stage's A as the machine has it. Often only B changes. */
    private final Block[] staged;

    private boolean stagesSent;
    private boolean vectorsSent;

    /** Whether the shifted multipliers alone solved the last step, as they do while the model is exact. */
    private boolean coasting;

    private int iterations;

    DeviceSearch(Device device, Lowering lowering, Law law, ParametricQp qp, WarmStart iterate, Settings settings) {
        this.law = law;
        this.qp = qp;
        this.iterate = iterate;
        this.settings = settings;
        layout = lowering.layout;
        stages = lowering.stages;
        staged = new Block[stages.length];
        inputs = layout.modelInputs;
        int rows = inputs + layout.rows.size();
        lower = new double[rows];
        upper = new double[rows];
        multipliers = new double[rows];
        Arrays.fill(lower, Double.NEGATIVE_INFINITY);
        Arrays.fill(upper, Double.POSITIVE_INFINITY);
        int[] shift = layout.rowShift();
        prices = IntStream.range(-inputs, shift.length)
                .mapToDouble(i -> i < 0 ? 0 : qp.linearWeight(i))
                .toArray();
        sources = IntStream.range(-inputs, shift.length)
                .mapToDouble(i -> i < 0 ? 0 : inputs + shift[i])
                .toArray();
        StepShape shape = new StepShape(
                layout.states,
                inputs,
                IntStream.range(0, stages.length).mapToObj(layout::inputsAt).toList(),
                IntStream.range(0, stages.length)
                        .mapToObj(k -> layout.rowsAt(k) + (k == 0 ? inputs : 0))
                        .toList());
        machine = Devices.engine(StepEngine.class, device).open(device, shape);
        write(0, inputs + layout.states, layout.states, Block.identity(inputs));
    }

    @Override
    public @Nullable Status solve(double[] start, Deadline deadline, double[] input) {
        iterations = 0;
        Status status = law.definite() ? search(start, deadline) : null;
        if (status == null) {
            iterate.shift();
            return null;
        }
        machine.readMultipliers(iterate.multipliers);
        iterate.multipliersChanged();
        machine.readInputs(input);
        VectorMath.addMultiple(1, law.parts[0].feedforward, 0, input, inputs);
        return status;
    }

    @Override
    public int iterations() {
        return iterations;
    }

    @Override
    public void changed(Lowering.Extent extent) {
        stagesSent &= extent == Lowering.Extent.VECTORS;
        vectorsSent = false;
    }

    @Override
    public void close() {
        machine.close();
    }

    private @Nullable Status search(double[] start, Deadline deadline) {
        if (!stagesSent) {
            sendStages();
        }
        if (!vectorsSent) {
            sendVectors();
        }
        int limit = Math.min(settings.iterationLimit(), PATIENCE + layout.variables());
        Fit fit = machine.begin(start, settings.tolerance(), limit, coasting);
        while (!fit.finished() && !deadline.isNear()) {
            int before = fit.iterations();
            fit = machine.resume();
            if (fit.iterations() <= before || before > limit) {
                throw new DeviceException("a controller's step does not advance on its device");
            }
        }
        coasting = fit.finished() && fit.iterations() == 1;
        iterations = fit.terms() == 0 ? 0 : fit.iterations();
        if (fit.passes(law.scale(), settings.tolerance())) {
            return Status.SOLVED;
        }
        if (!fit.finished()) {
            return Status.TIME_LIMIT;
        }
        return fit.iterations() >= settings.iterationLimit() ? Status.ITERATION_LIMIT : null;
    }

    private void sendStages() {
        int states = layout.states;
        for (int k = 0; k < stages.length; k++) {
            int firstRow = inputs + states + (k == 0 ? inputs : 0);
            write(k, 0, 0, law.parts[k].gain);
            write(k, 0, states, law.parts[k].departure);
            if (!stages[k].a.equals(staged[k]) || states > layout.modelStates) {
                write(k, inputs, 0, stages[k].a);
                staged[k] = stages[k].a;
            }
            write(k, inputs, states, stages[k].b);
            write(k, firstRow, 0, stages[k].c);
            write(k, firstRow, states, stages[k].d);
        }
        machine.condense(law.scale());
        stagesSent = true;
    }

    private void write(int stage, int top, int left, Block block) {
        machine.writeBlock(stage, top, left, block.data, block.stride, block.rows, block.columns);
    }

    private void sendVectors() {
        qp.copyBase(lower, upper, inputs);
        System.arraycopy(iterate.multipliers, 0, multipliers, inputs, iterate.multipliers.length);
        Fit.clearTraces(multipliers, settings.tolerance());
        machine.writeVectors(lower, upper, prices, sources, multipliers);
        vectorsSent = true;
    }
}
