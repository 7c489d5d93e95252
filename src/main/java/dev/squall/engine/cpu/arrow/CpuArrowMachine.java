package dev.squall.engine.cpu.arrow;

import dev.squall.engine.arrow.ArrowMachine;
import dev.squall.engine.arrow.ArrowSchedule;
import dev.squall.qp.Memory;

/** A block-arrow system on the Java heap. */
final class CpuArrowMachine implements ArrowMachine {
    /** The multiplications of a solve below which waking other threads costs more than it saves. */
    private static final double SHARED_WORK = 3e4;

    private final ArrowSchedule schedule;
    private final Crew crew;
    private final Factorisation factorisation;
    private final Vectors vectors;
    private final Substitution substitution;

    CpuArrowMachine(ArrowSchedule schedule, Tiling tiling, int rightHandSides, int threads) {
        this.schedule = schedule;
        Layout layout = new Layout(schedule, tiling);
        requireMemory(layout, rightHandSides);
        boolean worthSharing = layout.length() * layout.bundles * rightHandSides >= SHARED_WORK;
        crew = new Crew(layout, worthSharing ? threads : 1);
        Prefetcher prefetcher = new Prefetcher(layout, rightHandSides);
        factorisation = new Factorisation(layout, crew, prefetcher);
        vectors = new Vectors(layout, rightHandSides, crew);
        substitution = new Substitution(layout, factorisation, vectors, crew, prefetcher);
    }

    @Override
    public ArrowSchedule schedule() {
        return schedule;
    }

    @Override
    public void loadMatrix(double[] entries) {
        factorisation.load(entries);
    }

    @Override
    public int factor() {
        return factorisation.factor();
    }

    @Override
    public void loadRightHandSides(double[] rightHandSides, int count) {
        vectors.load(rightHandSides, count);
    }

    @Override
    public void solve() {
        substitution.solve();
    }

    @Override
    public void readSolutions(double[] solutions) {
        vectors.read(solutions);
    }

    @Override
    public void close() {
        crew.close();
    }

    private static void requireMemory(Layout layout, int rightHandSides) {
        String what = "a system of " + layout.shape;
        double vectorLength = Vectors.length(layout, rightHandSides);
        double numbers = Factorisation.numbers(layout) + 2 * vectorLength * layout.bundles;
        Memory.requireHeap(what, numbers * Double.BYTES);
        Memory.requireMatrices(what, Math.max(layout.length(), vectorLength), 1, 1);
    }
}
