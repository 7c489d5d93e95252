/** MuJoCo through the foreign function API. Only functions are called: no field of a C structure is read. */
@NullMarked
package dev.squall.demo.mujoco;

import org.jspecify.annotations.NullMarked;
