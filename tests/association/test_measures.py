import numpy as np
import pytest
from scipy.spatial import distance
from scipy.stats import chi2_contingency

from ontoloom.extractors.association import measures
from ontoloom.extractors.association.measures import MEASURES, Contingency

TABLES = [(12, 111, 621, 15_000_000), (8, 15_828, 4_675, 14_307_668), (1, 400, 500, 1_000), (0, 30, 40, 100)]


def cells(joint, first, second, total):
    return [[joint, first - joint], [second - joint, total - first - second + joint]]


def test_mutual_information_gives_church_and_hanks_figure():
    assert 11.3 <= measures.mutual_information(Contingency(12, 111, 621, 15_000_000)) < 11.4  # 11.35 in full


def test_t_score_gives_manning_and_schuetzes_figure_for_new_companies():
    assert measures.t_score(Contingency(8, 15_828, 4_675, 14_307_668)) == pytest.approx(0.999932, abs=1e-5)


@pytest.mark.parametrize("counts", TABLES)
def test_chi_square_and_log_likelihood_agree_with_scipy(counts):
    pearson = chi2_contingency(cells(*counts), correction=False)
    likelihood = chi2_contingency(cells(*counts), correction=False, lambda_="log-likelihood")
    direction = np.sign(counts[0] - pearson.expected_freq[0, 0])
    assert measures.chi_square(Contingency(*counts)) == pytest.approx(pearson.statistic)
    assert measures.log_likelihood(Contingency(*counts)) == pytest.approx(direction * likelihood.statistic)


def test_dice_agrees_with_scipy_and_log_dice_tops_out_at_14():
    first, second = np.random.default_rng(0).random((2, 200)) < 0.3
    table = Contingency((first & second).sum(), first.sum(), second.sum(), 200)
    assert measures.dice(table) == pytest.approx(1 - distance.dice(first, second))
    assert measures.log_dice(Contingency([6, 3], 6, 6, 100)).tolist() == [14, 13]


@pytest.mark.parametrize("measure", MEASURES.values())
def test_arrays_of_small_integers_score_as_scalars_do(measure):
    scores = measure(Contingency(*np.array(TABLES, np.int32).T))
    assert scores.tolist() == pytest.approx([float(measure(Contingency(*counts))) for counts in TABLES])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("measure", MEASURES.values())
def test_empty_cells_give_neither_warnings_nor_nan(measure):
    degenerate = [(0, 0, 0, 0), (0, 0, 5, 10), (0, 5, 5, 10), (5, 5, 5, 5), (5, 5, 5, 10)]
    assert not np.isnan(measure(Contingency(*np.array(degenerate).T))).any()
