"""The textbook loop, written out plainly and sharing nothing with the package."""

from fractions import Fraction as F


class Naive:
    def __init__(self, inputs, targets, **keys):
        self.inputs = [[F(x) for x in row] for row in inputs]
        self.targets = [F(t) for t in targets]
        self.keys = keys
        self.rule = keys.get("rule", "error")
        self.low, self.high = map(F, keys.get("labels", (-1, 1)))
        self.has_bias = keys.get("bias", 0) is not None
        self.start = [F(w) for w in keys.get("weights", [0] * len(inputs[0]))]
        self.start += [F(keys.get("bias", 0))] if self.has_bias else []

    def get(self, key, default):
        return F(self.keys.get(key, default))

    def net(self, w, i):
        total = sum(a * b for a, b in zip(w, self.inputs[i]))
        return total + w[-1] * self.get("bias_input", 1) if self.has_bias else total

    def output(self, net):
        if self.rule == "lms":
            return net
        gap = net - self.get("threshold", 0)
        if abs(gap) <= self.get("dead_zone", 0):
            ties = {"high": self.high, "low": self.low, "mistake": (self.low + self.high) / 2}
            return ties[self.keys.get("at_zero", "high")]
        return self.high if gap > 0 else self.low

    def change(self, i, error):
        signal = (self.targets[i] if error else 0) if self.rule == "label" else error
        size = self.get("rate", 1) * signal * (self.get("gain", 2) if self.rule == "lms" else 1)
        bias = [size * self.get("bias_input", 1) * self.get("bias_rate", 1)]
        return [size * x for x in self.inputs[i]] + bias * self.has_bias

    def wrong(self, w):
        return [i for i, t in enumerate(self.targets) if self.output(self.net(w, i)) != t]

    def rows(self, alter=lambda step, field, value, row: value, pick=min):
        """The answer sheet. `alter` changes a value as written, and the run goes on from it."""
        order = self.keys.get("order", "cyclic")
        picking = order in ("first-mistake", "random-mistake")
        names = [f"w{j + 1}" for j in range(len(self.inputs[0]))] + ["bias"] * self.has_bias
        w, rows = self.start, []
        for _ in range(self.keys["max_epochs"] * (len(self.inputs) if picking else 1)):
            if picking and not self.wrong(w):
                break
            indices = [pick(self.wrong(w))] if picking else range(len(self.inputs))
            indices = [n - 1 for n in order] if isinstance(order, list) else indices
            pending, clean = w, True
            for place, i in enumerate(indices, 1):
                step = len(rows) + 1
                row = {"step": step, "sample": i + 1, "before": w}
                row["net"] = alter(step, "net", self.net(w, i), row)
                row["output"] = alter(step, "output", self.output(row["net"]), row)
                row["error"] = alter(step, "error", self.targets[i] - row["output"], row)
                clean = clean and not row["error"]
                pending = [a + b for a, b in zip(pending, self.change(i, row["error"]))]
                applies = not self.keys.get("batch") or place == len(indices)
                new = [alter(step, n, v, row) for n, v in zip(names, pending if applies else w)]
                if not applies:
                    pending = [p + b - a for p, a, b in zip(pending, w, new)]
                w, pending = new, new if applies else pending
                del row["before"]
                rows.append({**row, **dict(zip(names, w))})
            if clean and not picking:
                break
        return rows


def random_problem(
    draw, rules=("error", "label", "lms"), orders=("cyclic", "list", "first-mistake")
):
    """Inputs, targets and keywords that exercise every key of the arithmetic."""
    rule, width, size = draw.choice(rules), draw.randint(1, 3), draw.randint(2, 5)
    labels = (-1, 1) if rule != "error" else draw.choice([(0, 1), (-1, 1), (F(1, 2), 2)])
    unit = draw.choice([1, 1, F(1, 2), F(1, 10), F(1, 3)])
    inputs = [[draw.randint(-3, 3) * unit for _ in range(width)] for _ in range(size)]
    targets = [draw.choice(labels) for _ in range(size)]
    keys = {
        "rule": rule,
        "labels": labels,
        "rate": draw.choice(
            [F(1, 50), F(1, 20)] if rule == "lms" else [1, F(1, 10), F(1, 3), F(5, 2)]
        ),
        "weights": [F(draw.randint(-5, 5), draw.choice([1, 10])) for _ in range(width)],
        "bias": draw.choice([None, 0, F(1, 2), -1]),
        "bias_input": draw.choice([1, 1, -1]),
        "bias_rate": draw.choice([1, 1, 2, F(1, 3)]),
        "max_epochs": draw.randint(1, 2 if rule == "lms" else 6),
    }
    if rule == "lms":
        keys["gain"] = draw.choice([1, 2])
    else:
        keys["threshold"] = draw.choice([0, 0, F(1, 2), -1])
        keys["dead_zone"] = draw.choice([0, 0, F(1, 5)])
        keys["at_zero"] = draw.choice(["high", "low", "mistake"])
    order = draw.choice([o for o in orders if rule != "lms" or not o.endswith("mistake")])
    keys["order"] = draw.sample(range(1, size + 1), size) if order == "list" else order
    keys["batch"] = not order.endswith("mistake") and draw.random() < 0.2
    return inputs, targets, keys
