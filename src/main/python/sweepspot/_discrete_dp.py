"""QuantEcon's DiscreteDP interface."""

import copy
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_matrix, issparse

from sweepspot._arrays import (
    FloatArray,
    IntArray,
    from_java_doubles,
    to_floats,
    to_indices,
    to_java_doubles,
    to_java_ints,
)
from sweepspot._jvm import JavaObject, get_class, translate_exceptions
from sweepspot._model import Model
from sweepspot._result import Result
from sweepspot._transitions import JavaPairs, convert_pairs, create_mdp

if TYPE_CHECKING:
    from quantecon import MarkovChain

type Matrix = Any


class UndiscountedError(ValueError, NotImplementedError):
    """A refusal at beta = 1, where QuantEcon always raises NotImplementedError."""


class DiscreteDP(Model):
    """An MDP from arrays, with QuantEcon's arguments. A reward of -inf marks an unavailable action.

    Product form: `R[s, a]` and `Q[s, a, s']`. Pair form: pair i is `s_indices[i]` and `a_indices[i]`, earns `R[i]` and
    moves by `Q[i]`, dense or sparse, or by `Q[row_indices[i]]` where many pairs share a row.
    """

    def __init__(
        self,
        R: ArrayLike,
        Q: Matrix,
        beta: float,
        s_indices: ArrayLike | None = None,
        a_indices: ArrayLike | None = None,
        row_indices: ArrayLike | None = None,
    ) -> None:
        self.R = to_floats(R, "R")
        self.Q: Matrix = Q.tocsr() if issparse(Q) else to_floats(Q, "Q")
        self._sparse = issparse(Q)
        self.beta = beta
        self.s_indices: NDArray[Any] | None = None
        self.a_indices: NDArray[Any] | None = None
        self.row_indices: NDArray[Any] | None = None
        self._pair_order: NDArray[Any] | None = None
        if self.Q.ndim == 3 and row_indices is None:
            if self.R.ndim != 2 or self.Q.shape != (*self.R.shape, len(self.R)):
                raise ValueError(
                    f"R and Q must have the shapes (n, m) and (n, m, n), got {self.R.shape} and {self.Q.shape}"
                )
            java_pairs = self._convert_pairs()
        elif self.Q.ndim != 2 or s_indices is None or a_indices is None:
            raise ValueError("Q must have 3 dimensions, or 2 and come with s_indices and a_indices")
        else:
            java_pairs = self._set_pairs(s_indices, a_indices, row_indices)
        super().__init__(create_mdp(java_pairs, self.R.ravel(), self.Q, self.row_indices))
        self.num_sa_pairs = int(self._mdp.pairs())
        self._template: list[tuple[JavaObject, NDArray[np.bool_]]] = []
        with translate_exceptions():
            self._get_mdp()

    def _set_pairs(self, s_indices: ArrayLike, a_indices: ArrayLike, row_indices: ArrayLike | None) -> JavaPairs:
        states, actions = to_indices(s_indices, "s_indices"), to_indices(a_indices, "a_indices")
        rows = None if row_indices is None else to_indices(row_indices, "row_indices")
        shapes = {self.R.shape, states.shape, actions.shape, self.Q.shape[:1] if rows is None else rows.shape}
        if len(shapes) > 1:
            raise ValueError(f"R, s_indices, a_indices and the rows must have one length, got {sorted(shapes)}")
        java_pairs = convert_pairs(states, actions, self.Q.shape[1])
        if not get_class(".internal.storage.SortedPairs").isOrdered(*java_pairs):
            self._pair_order = order = np.lexsort((actions, states))
            states, actions, self.R = states[order], actions[order], self.R[order]
            self.Q, rows = (self.Q[order], None) if rows is None else (self.Q, rows[order])
            java_pairs = convert_pairs(states, actions, self.Q.shape[1])
        self.s_indices, self.a_indices, self.row_indices = states, actions, rows
        return java_pairs

    @cached_property
    def _pairs(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The state and the action of each element of R."""
        if self.s_indices is None or self.a_indices is None:
            states, actions = np.indices(self.R.shape, dtype=np.int32).reshape(2, -1)
            return states, actions
        return self.s_indices, self.a_indices

    @property
    def a_indptr(self) -> IntArray:
        return np.searchsorted(self._pairs[0], np.arange(self.num_states + 1))

    def _convert_pairs(self) -> JavaPairs:
        return convert_pairs(*self._pairs, self.Q.shape[-1])

    def _get_mdp(self) -> JavaObject:
        # Scripts assign to beta between solves.
        return self._mdp.withDiscount(float(self.beta))

    def _run_task(self, start_task: Callable[[JavaObject], JavaObject], shows_progress: bool = True) -> JavaObject:
        try:
            return super()._run_task(start_task, shows_progress)
        except ValueError as error:
            if self.beta == 1:
                raise UndiscountedError(str(error)) from None
            raise

    def with_rewards(self, R: ArrayLike) -> Self:
        """The same transitions, not copied again, with rewards in the shape and order of the original ones."""
        rewards = to_floats(R, "R")
        if rewards.shape != self.R.shape:
            raise ValueError(f"R must have the shape {self.R.shape}, got {rewards.shape}")
        result = copy.copy(self)
        result.R = rewards if self._pair_order is None else rewards[self._pair_order]
        template, has_row = self._get_template()
        flat_rewards = result.R.ravel()
        if not has_row.all():
            if not np.isneginf(flat_rewards[~has_row]).all():
                raise ValueError("a pair whose row of Q does not sum to 1 must keep the reward -inf")
            flat_rewards = flat_rewards[has_row]
        with translate_exceptions():
            result._mdp = template.withRewards(to_java_doubles(flat_rewards, "R"))
        result.num_sa_pairs = int(result._mdp.pairs())
        return result

    def _get_template(self) -> tuple[JavaObject, NDArray[np.bool_]]:
        """The model of every pair that has a valid row, whatever its reward. All copies share it."""
        if not self._template:
            tolerance = get_class(".internal.storage.RawModel").SUM_TOLERANCE
            has_row = np.abs(np.asarray(self.Q.sum(axis=-1)).ravel() - 1) <= tolerance
            has_row = has_row if self.row_indices is None else has_row[self.row_indices]
            mdp = self._mdp
            if self.num_sa_pairs != has_row.sum() or not np.isfinite(self.R.ravel()[has_row]).all():
                mdp = create_mdp(self._convert_pairs(), np.where(has_row, 0, -np.inf), self.Q, self.row_indices)
            self._template.append((mdp, has_row))
        return self._template[0]

    def value_iteration(
        self, v_init: ArrayLike | None = None, epsilon: float | None = None, max_iter: int | None = None
    ) -> Result:
        return self.solve("vi", v_init, epsilon, max_iter)

    def policy_iteration(self, v_init: ArrayLike | None = None, max_iter: int | None = None) -> Result:
        return self.solve("pi", v_init, None, max_iter)

    def modified_policy_iteration(
        self, v_init: ArrayLike | None = None, epsilon: float | None = None, max_iter: int | None = None, k: int = 20
    ) -> Result:
        return self.solve("mpi", v_init, epsilon, max_iter, k)

    def evaluate_policy(self, sigma: ArrayLike) -> FloatArray:
        with translate_exceptions():
            policy = get_class(".policy.Policy").of(self._get_mdp(), to_java_ints(sigma, "sigma"))
        solver = get_class(".solve.Solver").policyIteration()
        return from_java_doubles(self._run_task(lambda tasks: tasks.startEvaluation(solver, policy)).values())

    def bellman_operator(self, v: ArrayLike, Tv: FloatArray | None = None, sigma: IntArray | None = None) -> FloatArray:
        """Returns Tv, in `Tv` if that is given. `sigma`, if given, receives the greedy policy."""
        values, policies = backward_induction(self, 1, v)
        if sigma is not None:
            sigma[:] = policies[0]
        Tv = np.empty(self.num_states) if Tv is None else Tv
        Tv[:] = values[0]
        return Tv

    def compute_greedy(self, v: ArrayLike, sigma: IntArray | None = None) -> IntArray:
        sigma = np.empty(self.num_states, dtype=np.int64) if sigma is None else sigma
        self.bellman_operator(v, sigma=sigma)
        return sigma

    def RQ_sigma(self, sigma: ArrayLike) -> tuple[FloatArray, Matrix]:
        """The rewards and the transition matrix of a policy."""
        states, actions = self._pairs
        policy = to_indices(sigma, "sigma")
        pairs = np.flatnonzero(actions == policy[states]) if policy.size == self.num_states else np.empty(0, int)
        if pairs.size != self.num_states:
            raise ValueError(f"sigma must have an available action for each of the {self.num_states} states")
        return self.R.ravel()[pairs], self._select_rows(pairs)

    def _select_rows(self, pairs: NDArray[Any]) -> Matrix:
        rows = self.Q if self._sparse else self.Q.reshape(-1, self.num_states)
        return rows[pairs if self.row_indices is None else self.row_indices[pairs]]

    def T_sigma(self, sigma: ArrayLike) -> Callable[[ArrayLike], FloatArray]:
        rewards, transitions = self.RQ_sigma(sigma)
        return lambda v: rewards + self.beta * (transitions @ np.asarray(v))

    def controlled_mc(self, sigma: ArrayLike) -> "MarkovChain":
        """The policy's chain as a QuantEcon object, which needs that package."""
        from quantecon import MarkovChain

        return MarkovChain(self.RQ_sigma(sigma)[1])

    def to_sa_pair_form(self, sparse: bool = True) -> "DiscreteDP":
        if self.s_indices is not None:
            return self
        pairs = np.flatnonzero(-np.inf < self.R)
        rows = self._select_rows(pairs)
        states, actions = (indices[pairs] for indices in self._pairs)
        return DiscreteDP(self.R.ravel()[pairs], csr_matrix(rows) if sparse else rows, self.beta, states, actions)

    def to_product_form(self) -> "DiscreteDP":
        if self.s_indices is None:
            return self
        shape = self.num_states, int(self._pairs[1].max()) + 1
        rewards, transitions = np.full(shape, -np.inf), np.zeros((*shape, self.num_states))
        rows = self._select_rows(np.arange(self.R.size))
        rewards[self._pairs], transitions[self._pairs] = self.R, rows.toarray() if issparse(rows) else rows
        return DiscreteDP(rewards, transitions, self.beta)


def backward_induction(ddp: Model, T: int, v_term: ArrayLike | None = None) -> tuple[FloatArray, IntArray]:
    """Returns the values before each of T decisions and after the last, and the T policies, at the model's discount."""
    values, policies = np.zeros((T + 1, ddp.num_states)), np.empty((T, ddp.num_states), dtype=np.int64)
    values[T] = 0 if v_term is None else to_floats(v_term, "v_term")
    if T > 0:
        with translate_exceptions():
            mdp = ddp._get_mdp()
            solver = get_class(".solve.Solver").auto().horizon(int(T)).discount(mdp.discount().orElse(1.0))
            solver = solver.initialValues(to_java_doubles(values[T], "v_term"))
        ddp._run_task(lambda tasks: tasks.startBackwardInduction(solver, mdp, values.ctypes.data, policies.ctypes.data))
    return values, policies
