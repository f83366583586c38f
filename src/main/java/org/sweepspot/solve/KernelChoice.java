package org.sweepspot.solve;

/** Which code runs the sweeps. The choice changes no answer beyond rounding. */
public enum KernelChoice {
    /** The fastest for the model. */
    AUTO,
    /** The plain scalar kernel. */
    CSR,
    /** As {@link #AUTO}, but a grid-like model gets the vector kernel however small it is. */
    VECTOR
}
