"""Simulated students for every rule, written out plainly and sharing nothing with the package."""

from fractions import Fraction as F

import pla_trace

KINDS = ("error", "label", "lms", "hebb", "hebb-alone", "layer", "lms-layer", "multiclass")


class Student:
    """Works an exercise rightly. Subclasses go wrong by overriding a method."""

    def __init__(self, inputs, targets, keys):
        self.inputs, self.targets, self.keys = inputs, targets, keys
        self.rule, self.rate = keys["rule"], keys["rate"]
        self.is_picking = keys["order"] in ("first-mistake", "random-mistake")
        self.start = [[*row, bias] for row, bias in zip(keys["weights"], keys["bias"])]
        self.step = 0

    def write(self, stage, values):
        return values

    def nets(self, w, x):
        return [sum(a * b for a, b in zip(row, x)) for row in w]

    def outputs(self, nets, t):
        if self.rule == "multiclass":
            leaders = [k + 1 for k, net in enumerate(nets) if net == max(nets)]
            return [leaders[0 if self.keys["ties"] == "first" else -1]]
        low = 0 if self.rule == "error" else -1
        return nets if self.rule == "lms" else [1 if net >= 0 else low for net in nets]

    def pushes(self, nets, outputs, errors, t):
        if self.rule == "multiclass":
            others = [k for k in range(1, len(nets) + 1) if k != t[0]]
            losers = [k for k in others if nets[k - 1] + self.keys["margin"] >= nets[t[0] - 1]]
            if self.keys["demote"] == "winner":
                losers = [k for k in others if k == outputs[0]]
            if self.keys["demote"] == "all" and losers:
                losers = others
            return [(k == t[0] and bool(losers)) - (k in losers) for k in range(1, len(nets) + 1)]
        if self.rule == "hebb":
            return t or outputs
        return [t[0] if errors[0] else 0] if self.rule == "label" else errors

    def changes(self, pushes, x):
        return [[self.rate * push * value for value in x] for push in pushes]

    def is_due(self, w, index):
        t, nets = self.targets[index], Student.nets(self, w, [*self.inputs[index], 1])
        outputs = Student.outputs(self, nets, t)
        return any(Student.pushes(self, nets, outputs, [a - b for a, b in zip(t, outputs)], t))

    def passes(self, weights_now):
        size, order = len(self.inputs), self.keys["order"]
        for _ in range(self.keys["max_epochs"] * (size if self.is_picking else 1)):
            if not self.is_picking:
                yield range(size) if order == "cyclic" else [n - 1 for n in order]
            elif due := [i for i in range(size) if self.is_due(weights_now(), i)]:
                yield due[:1] if order == "first-mistake" else due[-1:]

    def steps(self):
        """Each step as a dict of lists: x, t, net, output, error, before, weights."""
        w, found = self.start, []
        for indices in self.passes(lambda: w):  # noqa: B023
            pending, is_clean = [[0] * len(row) for row in w], True
            for index in indices:
                self.step += 1
                x, t = [*self.inputs[index], 1], self.targets[index]
                nets = self.write("net", self.nets(w, x))
                outputs = self.write("output", self.outputs(nets, t))
                errors = self.write("error", [a - b for a, b in zip(t, outputs)])
                pushes = self.pushes(nets, outputs, errors, t)
                is_clean &= not any(pushes) and self.rule not in ("lms", "hebb")
                pending, before = added(pending, self.changes(pushes, x)), w
                if not self.keys["batch"] or index == indices[-1]:
                    w, pending = added(w, pending), [[0] * len(row) for row in w]
                cells = self.write("weights", [value for row in w for value in row])
                w = [cells[i : i + len(x)] for i in range(0, len(cells), len(x))]
                found.append(
                    {"sample": index + 1, "x": x[:-1], "t": t, "net": nets, "output": outputs}
                    | {"error": errors, "before": sum(before, []), "weights": cells}  # noqa: RUF017
                )
            if is_clean and not self.is_picking:
                break
        return found

    @property
    def stages(self):
        """Those that the worksheet asks for."""
        if self.rule == "hebb" and self.targets[0]:
            return []
        return {"error": ["net", "output", "error"], "lms": ["net", "error"]}.get(
            self.rule, ["net", "output"]
        )

    def sheet(self, steps=None):
        """The rows of the issued answer sheet."""
        count, width, rows = len(self.start), len(self.inputs[0]), []
        tags = [str(k + 1) for k in range(count)] if count > 1 else [""]
        names = [
            name
            for k in tags
            for name in [*(f"w{k}{'_' * bool(k)}{i + 1}" for i in range(width)), f"bias{k}"]
        ]
        for number, step in enumerate(self.steps() if steps is None else steps, 1):
            row = {"step": number, "sample": step["sample"]}
            for stage in self.stages:
                row |= zip([stage + k for k in tags] if step[stage][1:] else [stage], step[stage])
            rows.append(row | dict(zip(names, step["weights"])))
        return rows


def added(a, b):
    return [[x + y for x, y in zip(one, other)] for one, other in zip(a, b)]


def exercise(draw, kind, order="cyclic", batch=False, **grading):
    """Four samples in the plane; under a rule that converges, with 3 to 6 updates."""
    rule = {"hebb-alone": "hebb", "layer": "error", "lms-layer": "lms"}.get(kind, kind)
    rows = {"layer": 2, "lms-layer": 2, "multiclass": 3}.get(kind, 1)
    while True:
        inputs = [[draw.randint(-3, 3), draw.randint(-3, 3)] for _ in range(4)]
        targets = [
            [draw.choice([0 if rule == "error" else -1, 1]) for _ in range(rows)] for _ in "1234"
        ]
        keys = {
            "rule": rule,
            "rate": draw.choice([F(1, 50), F(1, 20)] if rule == "lms" else [F(1, 2), F(1, 5), 2]),
            "weights": [[F(draw.randint(-10, 10), 10) for _ in "xy"] for _ in range(rows)],
            "bias": [F(draw.randint(-10, 10), 10) for _ in range(rows)],
            "order": draw.sample(range(1, 5), 4) if order == "list" else order,
            "batch": batch,
            "max_epochs": {"lms": 1 + 2 * batch, "hebb": 1 + 2 * batch}.get(rule, 12),
        }
        if rule == "lms":
            keys["gain"] = 1
        if kind == "hebb-alone":
            targets = [[]] * 4
        if rule == "multiclass":
            targets = [[k] for k in draw.sample([1, 2, 3, draw.randint(1, 3)], 4)]
            keys["ties"] = draw.choice(["first", "last"])
            keys["demote"] = draw.choice(["winner", "rivals", "all"])
            keys["margin"] = 0 if keys["demote"] == "winner" else draw.choice([0, F(1, 2)])
        stated = (
            keys if rows > 1 else keys | {"weights": keys["weights"][0], "bias": keys["bias"][0]}
        )
        trace = pla_trace.train(inputs, targets if targets[0] else None, grading=grading, **stated)
        is_mixed = len({tuple(t) for t in targets}) > 1 or not targets[0]
        if is_mixed and (rule in ("lms", "hebb") or (trace.converged and 3 <= trace.updates <= 6)):
            return trace, (inputs, targets, keys)
