package dev.squall.bench.arrow;

import dev.squall.engine.arrow.ArrowShape;
import dev.squall.qp.Qp;

/** A quadratic program whose variables are the unknowns of a scenario tree. */
public record TreeProblem(Qp qp, ArrowShape shape) {}
