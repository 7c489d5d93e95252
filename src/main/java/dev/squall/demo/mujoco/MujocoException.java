package dev.squall.demo.mujoco;

/** MuJoCo is missing, or a model cannot be loaded, is not the robot that was asked for, or cannot be simulated. */
public final class MujocoException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MujocoException(String message) {
        super(message);
    }

    MujocoException(String message, Throwable cause) {
        super(message, cause);
    }
}
