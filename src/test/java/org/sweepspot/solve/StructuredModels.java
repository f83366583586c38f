package org.sweepspot.solve;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.sweepspot.model.Mdp;
import org.sweepspot.model.MdpBuilder;
import org.sweepspot.model.Successors;

/** Seeded models whose size and structure trigger each phase of the automatic method. */
final class StructuredModels {
    private StructuredModels() {}

    /** The same model with its states numbered at random, which hides any grid. */
    static Mdp shuffleStates(Mdp mdp, long seed) {
        List<Integer> permutation =
                new ArrayList<>(IntStream.range(0, mdp.states()).boxed().toList());
        Collections.shuffle(permutation, new Random(seed));

        MdpBuilder builder = Mdp.builder();
        for (int s = 0; s < mdp.states(); s++) {
            for (int action : mdp.actions(s)) {
                Successors row = mdp.successors(s, action);
                for (int i = 0; i < row.states().length; i++) {
                    builder.add(
                            permutation.get(s),
                            action,
                            permutation.get(row.states()[i]),
                            row.probabilities()[i],
                            mdp.reward(s, action));
                }
            }
        }
        return builder.build();
    }

    /** Steps toward a goal in the last cell, which pays {@code goalReward} forever. Random slip rules out a stencil. */
    static Mdp createTerrain(int size, double goalReward, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int goal = size * size - 1;
        MdpBuilder builder = Mdp.builder().add(goal, 0, goal, 1, goalReward);
        for (int s = 0; s < goal; s++) {
            int[] neighbors = {
                s % size == 0 ? s : s - 1,
                s < size ? s : s - size,
                s % size == size - 1 ? s : s + 1,
                s + size > goal ? s : s + size
            };
            for (int a = 0; a < neighbors.length; a++) {
                double slip = random.nextDouble(0.1), reward = -1 - random.nextDouble(0.2);
                builder.add(s, a, neighbors[a], 1 - slip, reward).add(s, a, neighbors[(a + 1) % 4], slip, reward);
            }
        }
        return builder.build();
    }

    /** A stock that only decreases, or stays with a high probability. It ends at state 0. */
    static Mdp createDepletion(int states, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        MdpBuilder builder = Mdp.builder().add(0, 0, 0, 1, 0);
        for (int s = 1; s < states; s++) {
            for (int a = 0; a < 3; a++) {
                double stay = random.nextDouble(0.5, 0.99), reward = random.nextDouble(-1, 1);
                builder.add(s, a, s, stay, reward).add(s, a, Math.max(0, s - 1 - a), 1 - stay, reward);
            }
        }
        return builder.build();
    }

    /** One long birth-death chain with a choice of drift: a grid of width 1. */
    static Mdp createCorridor(int states, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        MdpBuilder builder = Mdp.builder();
        for (int s = 0; s < states; s++) {
            for (int a = 0; a < 2; a++) {
                double up = 0.25 + 0.5 * a, reward = Math.sin(s / 40.0) + random.nextDouble(0.1);
                builder.add(s, a, Math.min(states - 1, s + 1), up, reward);
                builder.add(s, a, Math.max(0, s - 1), 1 - up, reward);
            }
        }
        return builder.build();
    }

    /** A deterministic ring with shortcuts. Its eigenvalues lie on a circle, the worst case for a Krylov method. */
    static Mdp createRing(int states, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        MdpBuilder builder = Mdp.builder();
        for (int s = 0; s < states; s++) {
            builder.add(s, 0, (s + 1) % states, 1, random.nextDouble());
            builder.add(s, 1, (s + 7) % states, 1, random.nextDouble(-3, 0.5));
        }
        return builder.build();
    }

    /** Random clusters that are left once in ten thousand steps, so that the residual first falls fast and then stagnates. */
    static Mdp createClusters(int states, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        MdpBuilder builder = Mdp.builder();
        for (int s = 0; s < states; s++) {
            for (int a = 0; a < 4; a++) {
                double reward = random.nextDouble() + s / 50 % 3;
                for (int i = 0; i < 4; i++) {
                    builder.add(s, a, Math.min(states - 1, s / 50 * 50 + random.nextInt(50)), 0.9999 / 4, reward);
                }
                builder.add(s, a, random.nextInt(states), 0.0001, reward);
            }
        }
        return builder.build();
    }

    /** Many actions with nearly equal values, some of which may end the episode: the worst case for action elimination. */
    static Mdp createSavings(int states, double terminationProbability, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        MdpBuilder builder = Mdp.builder();
        for (int s = 0; s < states; s++) {
            for (int saved = Math.max(0, s - 70); saved <= s; saved++) {
                double reward = Math.log((s - saved + 0.5) / 100) + random.nextDouble(1e-7);
                for (int income = 0; income < 8; income++) {
                    int next = Math.min(states - 1, saved + 3 * income);
                    builder.add(s, saved, next, 0.125, reward, random.nextDouble() < terminationProbability);
                }
            }
        }
        return builder.build();
    }

    /** Pairs lead to a few shared rows, which drift slowly and may end the episode or enter a terminal state. */
    static Mdp createPostDecisionModel(int states, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        MdpBuilder builder = Mdp.builder().terminal(0);
        for (int s = 1; s < states; s++) {
            for (int a = 0; a < 3; a++) {
                int center = Math.clamp((s + 7L * a - 7) / 5 * 5, 5, states - 6);
                double reward = random.nextDouble(-1, 0.5);
                for (int offset = -5; offset < 5; offset++) {
                    builder.add(s, a, center + offset, 0.1, reward, center % 100 == 0 && offset == 3);
                }
            }
        }
        return builder.build();
    }
}
