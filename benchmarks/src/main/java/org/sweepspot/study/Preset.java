package org.sweepspot.study;

import java.time.Duration;
import org.sweepspot.bench.Family;

/** The scale of a run, chosen by -Dstudy. */
enum Preset {
    SMOKE(3, 1, 4, 2e7, 900, Duration.ofMinutes(1)),
    DEFAULT(5, 3, 40, 3e8, 2400, Duration.ofSeconds(330)),
    FULL(5, 5, 300, 1e9, 3000, Duration.ofHours(2));

    final int seedCount;
    final int timedSeedCount;
    final int factorialSamplesPerFamily;
    /** An instance is timed if its best finite m is estimated to take at most this long. */
    final double maxSolveNanos;

    final int warmUpMillis;
    final Duration timeLimit;

    Preset(
            int seedCount,
            int timedSeedCount,
            int factorialSamplesPerFamily,
            double maxSolveNanos,
            int warmUpMillis,
            Duration timeLimit) {
        this.seedCount = seedCount;
        this.timedSeedCount = timedSeedCount;
        this.factorialSamplesPerFamily = factorialSamplesPerFamily;
        this.maxSolveNanos = maxSolveNanos;
        this.warmUpMillis = warmUpMillis;
        this.timeLimit = timeLimit;
    }

    int getMaxStateCount(Family family) {
        return switch (this) {
            case SMOKE -> 1 << 8;
            case DEFAULT -> family.isHeldOut() ? 1 << 12 : 1 << 14;
            case FULL ->
                switch (family) {
                    case FIRM_LAKE, TILED_LAKE -> 1 << 20;
                    default -> family.isHeldOut() ? 1 << 14 : 1 << 16;
                };
        };
    }
}
