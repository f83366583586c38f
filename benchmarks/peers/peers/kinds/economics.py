"""Economics: the action is next period's capital, so a state has hundreds of them."""

import numpy as np
from numpy.random import Generator
from scipy.special import softmax

from peers.kinds.distributions import truncate_probabilities
from peers.kinds.sizes import scale_axis
from peers.model import Model

MIN_CONSUMPTION = 1e-3


def create_savings(rng: Generator, scale: float) -> Model:
    """A household with 500 levels of assets and 7 of persistent income, and log utility."""
    assets = np.linspace(0, 20, scale_axis(500, scale))
    log_income = np.linspace(-0.9, 0.9, 7)
    shock = (log_income - rng.uniform(0.88, 0.92) * log_income[:, None]) / 0.2
    income_chain = softmax(-(shock**2) / 2, axis=1)
    asset_index, income_index = np.indices((assets.size, log_income.size)).reshape(2, -1)
    consumption = (1.015 * assets[asset_index] + np.exp(log_income[income_index]))[:, None] - assets
    successors = np.arange(asset_index.size).reshape(assets.size, log_income.size)
    utility = np.log(np.maximum(consumption, MIN_CONSUMPTION))
    is_available = consumption > MIN_CONSUMPTION
    return Model.from_table(successors, income_chain[income_index, None, :], utility, 0.98, is_available)


def create_growth(rng: Generator, scale: float) -> Model:
    """Deterministic optimal growth on 2,000 levels of capital, with log utility."""
    capital = np.linspace(0.5, 40, scale_axis(2000, scale))
    resources = capital ** rng.uniform(0.32, 0.36) + 0.975 * capital
    consumption = resources[:, None] - capital
    successors = np.broadcast_to(np.arange(capital.size), consumption.shape)[..., None]
    utility = np.log(np.maximum(consumption, MIN_CONSUMPTION))
    return Model.from_table(successors, 1.0, utility, 0.99, is_available=consumption > MIN_CONSUMPTION)


def create_labor(rng: Generator, scale: float) -> Model:
    """Job search with human capital: 60 skill levels x 120 wage offers; work, or search at one of three intensities.

    Skill grows at work and depreciates in unemployment. Offers are correlated with the current wage.
    """
    skill_count, wage_count = scale_axis(60, scale, 2), scale_axis(120, scale, 2)
    skill, wage = np.indices((skill_count, wage_count)).reshape(2, -1)
    log_wages = np.linspace(-1.2, 1.2, wage_count)
    shocks = (log_wages - rng.uniform(0.6, 0.7) * log_wages[:, None]) / 0.2
    offer_chain = truncate_probabilities(softmax(-(shocks**2) / 2, axis=1), 1e-6)

    # Action 0 is work, where a new offer is a separation.
    offer_probability = np.array([0.015, 0.1, 0.3, 0.5])[:, None]
    wage_chain = (1 - offer_probability) * np.eye(wage_count)[:, None, :] + offer_probability * offer_chain[:, None, :]
    skill_change, change_probability = np.array([1, -1, -1, -1]), np.array([0.1, 0.2, 0.2, 0.2])[:, None]
    changed_skill = np.clip(skill[:, None] + skill_change, 0, skill_count - 1)
    next_skills = (np.broadcast_to(skill[:, None], changed_skill.shape), changed_skill)
    successors = np.dstack([next_skill[..., None] * wage_count + np.arange(wage_count) for next_skill in next_skills])
    probabilities = np.dstack([(1 - change_probability) * wage_chain, change_probability * wage_chain])[wage]

    human_capital = np.linspace(1, 2, skill_count)[skill]
    search_utility = np.log(0.5 * human_capital)[:, None] - np.array([0.01, 0.1, 0.35])
    utility = np.column_stack([np.log(human_capital) + log_wages[wage], search_utility])
    return Model.from_table(successors, probabilities, utility, 0.997)


def create_investment(rng: Generator, scale: float) -> Model:
    """A firm with 600 capital levels x 21 productivity levels, which pays a fixed and a quadratic cost to adjust.

    Capital is on a geometric grid, and depreciates by 4 levels a period unless the firm moves it by up to 30.
    """
    capital_count, productivity_count = scale_axis(600, scale), 21
    capital_index, productivity_index = np.indices((capital_count, productivity_count)).reshape(2, -1, 1)
    log_productivity = np.linspace(-0.5, 0.5, productivity_count)
    shocks = (log_productivity - rng.uniform(0.85, 0.92) * log_productivity[:, None]) / 0.08
    productivity_chain = truncate_probabilities(softmax(-(shocks**2) / 2, axis=1), 1e-5)

    capital = np.geomspace(2, 200, capital_count)
    depreciated_index, adjustment = np.maximum(capital_index - 4, 0), np.arange(-10, 31)
    next_index = np.clip(depreciated_index + adjustment, 0, capital_count - 1)
    investment = capital[next_index] - capital[depreciated_index]
    profit = 0.35 * np.exp(log_productivity[productivity_index]) * capital[capital_index] ** 0.65
    costs = investment + 0.03 * profit * (adjustment != 0) + 0.25 * investment**2 / capital[capital_index]
    successors = next_index[..., None] * productivity_count + np.arange(productivity_count)
    is_available = next_index == depreciated_index + adjustment
    return Model.from_table(successors, productivity_chain[productivity_index], profit - costs, 0.96, is_available)
