"""Logistic regression, for the scripts that fit a weighted sum."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit


def logistic_weights(
    values: np.ndarray, labels: np.ndarray, penalty: float, importance: np.ndarray | float = 1.0
) -> np.ndarray:
    """Return a weight for each column. `importance` says how much each row counts."""

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        sums = values @ weights
        costs = importance * (np.logaddexp(0, sums) - labels * sums)
        errors = importance * (expit(sums) - labels)
        return costs.sum() + penalty * weights @ weights, errors @ values + 2 * penalty * weights

    return minimize(loss, np.zeros(values.shape[1]), jac=True).x
