"""Runs the conformance cases; see tests/conformance/README.md."""

import struct
import unittest
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np

import navlib


def cell(text: str) -> navlib.Cell:
    return tuple(map(int, text.split(",")))


def cells(text: str) -> list[navlib.Cell]:
    return [cell(each) for each in text.split(";")]


def point(text: str) -> list[float]:
    return [float(each) for each in text.split(",")]


def bits(cost: float) -> str:
    return struct.pack(">d", cost).hex()


def position(place: navlib.Point) -> str:
    return ",".join(struct.pack(">f", each).hex() for each in place)


def named(*given: navlib.Cell | None) -> str:
    return ";".join(",".join(map(str, each if each[2:] > (0,) else each[:2])) for each in given if each) or "-"


class Game:
    def __init__(self, nav: navlib.NavMap) -> None:
        self.nav, self.query, self.crowd = nav, navlib.Query(nav), navlib.Crowd(nav)

    def profile(self, name: str) -> None:
        self.query = navlib.Query(self.nav, name)

    def path(self, start: str, goal: str, *words: str) -> str:
        options: Any = {}
        for key, _, value in (each.replace("-", "_").partition("=") for each in words):
            options[{"open": "doors", "partial": "allow_partial"}.get(key, key)] = (
                {value: True} if key == "open" else cells(value) if key == "blocked" else float(value or True))
        kind, _, name = goal.partition(":")
        aim: navlib.Goal = (navlib.Tag(name) if kind == "tag" else navlib.InZone(name) if name
                            else cells(goal) if ";" in goal else cell(goal))
        path = self.query.find_path(cell(start), aim, **options)
        return f"{path.status} {bits(path.cost)} {named(*path.points)}" if path else path.status

    def range(self, start: str, budget: str) -> str:
        reached = self.query.find_range(cell(start), float(budget))
        return f"{named(*reached)} {bits(list(reached.values())[-1])}"

    def field(self, sources: str, at: str, flees: bool = False) -> str:
        field = self.query.find_field(cells(sources), flow="flee" if flees else "to-sources")
        return f"{bits(field.cost_at(cell(at)))} {named(field.next(cell(at)))}"

    def ray(self, start: str, end: str) -> str:
        hit = self.query.cast_ray(point(start), point(end))
        return f"{named(hit.cell)} {position(hit.point)}" if hit else "-"

    def follow(self, start: str, goal: str) -> None:
        self.follower = self.query.follow(cell(start), cell(goal))

    def walk(self, steps: str) -> str:
        for _ in range(int(steps)):
            self.follower.move_to(self.follower.next or self.follower.state.position)
        return f"{named(self.follower.next)} {self.follower.is_clear():d}"

    def step(self, ticks: str) -> str:
        for _ in range(int(ticks)):
            self.crowd.step()
        states = self.crowd.states()
        lists: list[Iterable[str]] = [(named(each.cell) for each in states), (each.status for each in states),
                                      (position(each.position) for each in states)]
        return " ".join(map(";".join, lists))

    def run(self, verb: str, *words: str) -> str | None:
        nav, query = self.nav, self.query
        verbs: dict[str, Callable[..., str | None]] = {
            "centre": lambda at: position(nav.centre_of(cell(at))),
            "cell-at": lambda at: named(nav.cell_at(point(at))),
            "cost": lambda a, b: bits(query.find_cost(cell(a), cell(b))),
            "nearest": lambda at: named(query.nearest_open(cell(at))),
            "flee": lambda threats, at: self.field(threats, at, flees=True),
            "see": lambda a, b: f"{query.can_see(cell(a), cell(b)):d}",
            "view": lambda at, radius: named(*query.find_view(cell(at), float(radius))),
            "slide": lambda a, b, radius: position(query.slide(point(a), point(b), float(radius))),
            "random": lambda at, seed: named(query.random_reachable(cell(at), int(seed))),
            "must-pass": lambda a, b: named(*query.find_must_pass(cells(a), cells(b))),
            "cuts-off": lambda a, b, walls: f"{query.would_cut_off(cells(a), cells(b), cells(walls)):d}",
            "repair": lambda: f"{self.follower.repair()} {named(*self.follower.ahead)}",
            "wall": lambda at, solid: nav.change().set_wall(cell(at), solid == "1").apply(),
            "door": lambda name, is_open: nav.change().set_door(name, is_open == "1").apply(),
            "cell-cost": lambda at, cost: nav.change().set_cell_cost(cell(at), float(cost)).apply(),
            "layer-weight": lambda name, weight: nav.change().set_layer_weight(name, float(weight)).apply(),
            "agent": lambda a, b, speed: self.crowd.set_goal(self.crowd.add(cell(a), speed=float(speed)), cell(b)),
        }
        return (verbs.get(verb) or getattr(self, verb))(*words)


class Cases(unittest.TestCase):
    def test_gives_the_same_bits(self) -> None:
        for number, line in enumerate(Path("cases.txt").read_text().splitlines(), 1):
            call, _, answer = line.partition(" => ")
            verb, *words = call.split(" ")
            if verb == "load":
                game = Game(navlib.NavMap.load(words[0]))
            elif verb == "bake":
                game = Game(navlib.NavMap.from_costs(np.array(words[1].split(";"), float).reshape(-1, int(words[0]))))
            elif verb not in ("", "#"):
                self.assertEqual(game.run(verb, *words) or "", answer, f"line {number}: {call}")
