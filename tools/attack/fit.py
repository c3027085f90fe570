"""Teaches an attacker its edge: play a round, fit what the boards were worth, and repeat."""

from collections import deque

import numpy as np
import torch
from torch import nn
from tqdm import trange

from game.opponents.features import board_features
from game.opponents.values import Values
from game.stock.rules import Rules
from tools.attack.attacker import Attacker, edge_inputs
from tools.attack.crowd import Crowd
from tools.attack.soap import Soap
from tools.attack.symmetric import as_network, symmetric_model
from tools.train_values.learner import INPUTS

_UNITS = (24, 24, 16)
_GAMES, _ROUNDS = 1024, 2000
_REMEMBERED_ROUNDS, _STEPS_A_ROUND, _BATCH = 6, 6, 512
_RATE = 3e-3
_LARGE_ERROR = 0.01


def train_attacker(values: Values, rules: Rules, seed: int) -> Attacker:
    """The best answer that can be found to `hard`, as it plays with those values."""
    torch.manual_seed(seed)
    crowd = Crowd(rules, _GAMES, np.random.default_rng(seed))
    edge = symmetric_model(INPUTS + 1, _UNITS)
    optimiser = Soap(edge)
    lessons: deque[list[torch.Tensor]] = deque(maxlen=_REMEMBERED_ROUNDS)
    for number in trange(_ROUNDS, desc="Training", mininterval=5):
        outlook = Attacker(values, as_network(edge)).outlook(crowd.boards, crowd.rounds)
        seen = board_features(crowd.boards)
        lesson = (edge_inputs(seen, crowd.rounds), values.scores(seen), outlook.worth)
        lessons.append([torch.tensor(column).float() for column in lesson])
        features, fair, worth = (torch.cat(column) for column in zip(*lessons, strict=True))
        for rows in torch.randint(len(worth), (_STEPS_A_ROUND, _BATCH)):
            estimates = (fair[rows] + edge(features[rows])[:, 0]).tanh()
            loss = nn.functional.smooth_l1_loss(estimates, worth[rows], beta=_LARGE_ERROR)
            optimiser.step(loss, _RATE * (1 - number / _ROUNDS))
        crowd.play(outlook.my_mixes, outlook.their_mixes)
    return Attacker(values, as_network(edge))
