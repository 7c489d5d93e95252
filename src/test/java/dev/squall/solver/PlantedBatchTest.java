package dev.squall.solver;

import static dev.squall.RandomProblems.filled;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.Audit;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Singular, dependent and badly scaled problems as members of a batch. */
class PlantedBatchTest {
    private static final Settings SETTINGS =
            Settings.defaults().withDevice("cpu").withThreads(1);

    @Property(seed = "2029", tries = 200)
    void noMemberClaimsAnythingFalseAndEveryGradientIsFinite(@ForAll long seed) {
        Planted planted = Planted.of(seed, 20);
        Qp qp = planted.qp();
        List<Qp> members = List.of(qp, BatchContract.varied(qp, 2).getLast());
        try (BatchSolver batch = BatchSolver.sharing(qp, members.size(), SETTINGS)) {
            BatchContract.setVectors(batch, members);
            batch.solve();
            assertEquals(planted.status() == Status.SOLVED, batch.status(0) == Status.SOLVED);
            for (int k = 0; k < members.size(); k++) {
                assertEquals(
                        Optional.empty(), Audit.falsehood(members.get(k), batch.solution(k), SETTINGS.tolerance()));
            }
            for (Optional<Gradient> gradient : batch.gradients(filled(2 * qp.variables(), 1))) {
                gradient.ifPresent(
                        found -> assertTrue(Arrays.stream(found.a().data).allMatch(Double::isFinite)));
            }
        }
    }
}
