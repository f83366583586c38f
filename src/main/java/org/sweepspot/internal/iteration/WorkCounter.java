package org.sweepspot.internal.iteration;

import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.sweepspot.solve.Backups;

/** The work of one solve across all of its stages, and the limits that end it early. */
public final class WorkCounter {
    private static final long HEARTBEAT_NANOS = 200_000_000;

    /** A limit that does not apply is {@link Long#MAX_VALUE}. */
    public record Limits(long maxImprovements, long maxSweeps, long maxBackups, long maxNanos) {
        public static final Limits NONE = new Limits(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);
    }

    private final Limits limits;
    private final @Nullable Runnable heartbeat;
    private final long startNanos;
    private long lastHeartbeatNanos;
    private @Nullable String cancellationCause;
    private long sweepCount;
    private long improvementCount;
    private long improvementBackups;
    private long evaluationBackups;
    private long exactBackups;
    private long multiplyAdds;

    /** The {@code heartbeat} runs five times a second, on the solving thread. */
    public WorkCounter(Limits limits, @Nullable Runnable heartbeat) {
        this(limits, heartbeat, System.nanoTime());
    }

    private WorkCounter(Limits limits, @Nullable Runnable heartbeat, long startNanos) {
        this.limits = limits;
        this.heartbeat = heartbeat;
        this.startNanos = startNanos;
    }

    /** A counter for auxiliary work, which shares only the deadline and the heartbeat. */
    public WorkCounter createAuxiliary(long maxSweeps) {
        return new WorkCounter(
                new Limits(Long.MAX_VALUE, maxSweeps, Long.MAX_VALUE, limits.maxNanos), heartbeat, startNanos);
    }

    public long getImprovementCount() {
        return improvementCount;
    }

    public Backups getBackups() {
        return new Backups(improvementBackups, evaluationBackups, exactBackups, multiplyAdds);
    }

    /** Whether a limit forbids another improvement sweep. */
    public boolean isExhausted() {
        return findReachedLimit() != null;
    }

    /** Whether the next improvement sweep will be the last, so that it must be the one that certifies the values. */
    public boolean isLastImprovement() {
        return !allowsImprovements(1);
    }

    /** Whether this many improvement sweeps still leave one that certifies the values. */
    public boolean allowsImprovements(int count) {
        return improvementCount + count < limits.maxImprovements && !isExhausted();
    }

    /** A description of the limit that was reached, or null. */
    public @Nullable String findReachedLimit() {
        if (isCanceled()) {
            return cancellationCause;
        } else if (improvementCount >= limits.maxImprovements) {
            return "the limit of " + limits.maxImprovements + " iterations was reached";
        } else if (sweepCount >= limits.maxSweeps) {
            return "the default limit of " + limits.maxSweeps + " sweeps was reached";
        } else if (improvementBackups + evaluationBackups + exactBackups >= limits.maxBackups) {
            return "the limit of " + limits.maxBackups + " backups was reached";
        }
        return null;
    }

    /** The checkpoint of a linear solver. */
    void throwIfCanceled() {
        if (isCanceled()) {
            throw new CancellationException(cancellationCause);
        }
    }

    private boolean isCanceled() {
        if (Thread.currentThread().isInterrupted()) {
            cancellationCause = "the thread was interrupted";
        } else if (heartbeat != null || limits.maxNanos != Long.MAX_VALUE) {
            long elapsedNanos = System.nanoTime() - startNanos;
            if (elapsedNanos >= limits.maxNanos) {
                cancellationCause = "the time limit of " + limits.maxNanos / 1e9 + " s was reached";
            } else if (heartbeat != null && elapsedNanos - lastHeartbeatNanos >= HEARTBEAT_NANOS) {
                lastHeartbeatNanos = elapsedNanos;
                heartbeat.run();
            }
        }
        return cancellationCause != null;
    }

    public void countImprovement(long backups) {
        sweepCount++;
        improvementCount++;
        improvementBackups += backups;
    }

    void countEvaluation(long backups) {
        sweepCount++;
        evaluationBackups += backups;
    }

    /** By convention an exact solve costs ⌊S²/3⌋ backups, whatever the solver. */
    void countExactSolve(int stateCount) {
        exactBackups += (long) stateCount * stateCount / 3;
    }

    public void countMultiplyAdds(long count) {
        multiplyAdds += count;
    }
}
