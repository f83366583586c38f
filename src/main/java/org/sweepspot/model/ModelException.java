package org.sweepspot.model;

/** A model that is malformed, too large, or has no answer under the chosen criterion. The message is for users. */
public final class ModelException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public ModelException(String message) {
        super(message);
    }

    public ModelException(String message, Throwable cause) {
        super(message, cause);
    }
}
