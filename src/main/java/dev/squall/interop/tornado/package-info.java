/** Chains an application's own TornadoVM kernels with Squall's, on arrays that stay on the device. */
@NullMarked
package dev.squall.interop.tornado;

import org.jspecify.annotations.NullMarked;
