package dev.squall.mpc;

import dev.squall.qp.InvalidProblemException;
import java.util.List;
import java.util.function.BiPredicate;

/** One value for all stages, or one for each. */
record Schedule<T>(List<T> values) {
    static <T> Schedule<T> of(String name, List<T> values) {
        if (values.isEmpty()) {
            throw new InvalidProblemException(name + " is given for no stage");
        }
        return new Schedule<>(List.copyOf(values));
    }

    T at(int index) {
        return values.get(constant() ? 0 : index);
    }

    boolean constant() {
        return values.size() == 1;
    }

    /** Throws unless there is a value for each of this many stages. */
    void requireStages(String name, int stages) {
        if (!constant() && values.size() != stages) {
            throw new InvalidProblemException(name + " is given for " + values.size()
                    + " stages, but needs one value for all stages or one for each of " + stages);
        }
    }

    /** Tells whether a schedule over the same stages agrees with this one at each. */
    boolean matches(Schedule<T> other, BiPredicate<T, T> agree) {
        for (int i = 0; i < Math.max(values.size(), other.values.size()); i++) {
            if (!agree.test(at(i), other.at(i))) {
                return false;
            }
        }
        return true;
    }
}
