package dev.squall.engine.cpu.arrow;

import dev.squall.engine.Team;
import dev.squall.engine.arrow.ArrowMachine;
import dev.squall.engine.arrow.ArrowSchedule;

/** A block-arrow system on the Java heap. */
final class CpuArrowMachine implements ArrowMachine {
    private final ArrowSchedule schedule;
    private final Team team;
    private final PackedMatrix matrix;
    private final Factorisation factorisation;
    private final Vectors vectors;
    private final Substitution substitution;

    CpuArrowMachine(ArrowSchedule schedule, Tiling tiling, int rightHandSides, int threads) {
        this.schedule = schedule;
        Layout layout = new Layout(schedule, tiling);
        layout.requireMemory("a system of " + layout.shape, rightHandSides, PackedMatrix.numbers(layout));
        team = new Team(threads);
        Crew crew = new Crew(layout, rightHandSides, team);
        Prefetcher prefetcher = new Prefetcher(layout, rightHandSides);
        matrix = new PackedMatrix(layout, crew, prefetcher);
        factorisation = new Factorisation(layout, crew);
        vectors = new Vectors(layout, rightHandSides, crew);
        substitution = new Substitution(layout, factorisation, vectors, crew, prefetcher);
    }

    @Override
    public ArrowSchedule schedule() {
        return schedule;
    }

    @Override
    public void loadMatrix(double[] entries) {
        matrix.load(entries);
    }

    @Override
    public int factor() {
        return factorisation.factor(matrix);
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
        team.close();
    }
}
