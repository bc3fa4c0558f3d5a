"""The learning rules, one to a file. To add one, write its file and name it in RULES."""

from .base import Rule
from .error import ErrorRule
from .hebb import HebbRule
from .label import LabelRule
from .lms import LmsRule
from .multiclass import MulticlassRule

RULES: dict[str, type[Rule]] = {
    rule.name: rule for rule in (ErrorRule, LabelRule, LmsRule, HebbRule, MulticlassRule)
}
