package dev.squall.engine.step;

import java.util.List;

/**
 * The sizes of a controller's stages. The first rows of stage 0 are the inputs themselves, and have no bounds.
 *
 * @param variablesAt how many variables each stage has: as many as there are inputs, or none
 * @param rowsAt how many rows each stage has
 */
public record StepShape(int states, int inputs, List<Integer> variablesAt, List<Integer> rowsAt) {
    public StepShape {
        variablesAt = List.copyOf(variablesAt);
        rowsAt = List.copyOf(rowsAt);
    }

    public int stages() {
        return rowsAt.size();
    }

    public int variables() {
        return variablesAt.stream().mapToInt(Integer::intValue).sum();
    }

    public int rows() {
        return rowsAt.stream().mapToInt(Integer::intValue).sum();
    }

    @Override
    public String toString() {
        return "a controller with " + variables() + " variables and " + rows() + " rows";
    }
}
