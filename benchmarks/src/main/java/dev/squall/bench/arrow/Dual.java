package dev.squall.bench.arrow;

/** A number with its exact derivatives with respect to some variables. */
final class Dual {
    final double value;
    final double[] gradient;

    private Dual(double value, double[] gradient) {
        this.value = value;
        this.gradient = gradient;
    }

    /** Returns the variables themselves at a point. */
    static Dual[] variables(double[] point) {
        Dual[] variables = new Dual[point.length];
        for (int i = 0; i < point.length; i++) {
            variables[i] = new Dual(point[i], new double[point.length]);
            variables[i].gradient[i] = 1;
        }
        return variables;
    }

    Dual plus(double constant) {
        return new Dual(value + constant, gradient);
    }

    Dual plus(Dual other) {
        return plus(1, other);
    }

    Dual plus(double weight, Dual other) {
        return chain(value + weight * other.value, 1, weight, other);
    }

    Dual minus(Dual other) {
        return plus(-1, other);
    }

    Dual times(double factor) {
        return chain(factor * value, factor, 0, this);
    }

    Dual times(Dual other) {
        return chain(value * other.value, other.value, value, other);
    }

    Dual over(Dual other) {
        return chain(value / other.value, 1 / other.value, -value / (other.value * other.value), other);
    }

    Dual sin() {
        return chain(Math.sin(value), Math.cos(value), 0, this);
    }

    Dual cos() {
        return chain(Math.cos(value), -Math.sin(value), 0, this);
    }

    private Dual chain(double result, double byThis, double byOther, Dual other) {
        double[] sum = new double[gradient.length];
        for (int i = 0; i < sum.length; i++) {
            sum[i] = byThis * gradient[i] + byOther * other.gradient[i];
        }
        return new Dual(result, sum);
    }
}
