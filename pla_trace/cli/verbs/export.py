"""`export`: an assignment packaged for Moodle or Gradescope."""

from argparse import Namespace

from ...course.folder import Assignment
from ...course.gradescope import autograder_zip
from ...course.moodle import moodle_xml
from ...formats.files import write_bytes, write_text
from ..output import marking_overrides, refuse_to_replace
from ..terminal import progress


def run(arguments: Namespace) -> None:
    assignment = Assignment(arguments.problem, marking_overrides(arguments), arguments.encoding)
    refuse_to_replace(arguments.output, [arguments.problem, assignment.problem.data.file])
    assignment.check_output(arguments.output)
    if arguments.system == "moodle":
        write_text(arguments.output, moodle_xml(assignment, progress))
    else:
        write_bytes(arguments.output, autograder_zip(assignment))
