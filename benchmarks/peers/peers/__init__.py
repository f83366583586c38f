"""Times Sweepspot beside other MDP solvers and checks its answers."""
