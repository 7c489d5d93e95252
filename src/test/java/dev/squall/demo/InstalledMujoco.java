package dev.squall.demo;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.squall.SharedData;
import dev.squall.demo.mujoco.Mujoco;
import dev.squall.demo.mujoco.MujocoException;
import java.nio.file.Path;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** The real MuJoCo. Where it is absent, a test that asks for it is skipped, or fails if CI is {@code true}. */
public final class InstalledMujoco implements LauncherSessionListener {
    public static Mujoco library() {
        try {
            return Mujoco.load();
        } catch (MujocoException e) {
            return "true".equals(System.getenv("CI")) ? fail(e) : abort(e.getMessage());
        }
    }

    public static Path x2() {
        return SharedData.path("robots/skydio-x2/x2.xml");
    }

    public static Path g1() {
        return SharedData.path("robots/unitree-g1/g1.xml");
    }

    /** MuJoCo must be loaded before any kernel test loads a driver. */
    @Override
    public void launcherSessionOpened(LauncherSession session) {
        try {
            Mujoco.load();
        } catch (MujocoException _) {
            // Each test that needs it says so.
        }
    }
}
