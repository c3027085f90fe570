"""The command that checks this machine."""

from dataclasses import asdict

import click

from rpsinc import reports
from rpsinc.cli import options
from rpsinc.cli.terminal import complain, say


@click.command()
@options.json_option
@options.common
def doctor(as_json: bool) -> int:
    """Check the cameras, weights, display, sound and storage."""
    from rpsinc.doctor import examine

    findings = examine(options.named_model())
    if as_json:
        options.print_json({"checks": [asdict(finding) for finding in findings]})
    else:
        say(reports.table([(each.status, each.subject, each.detail) for each in findings]))
    faults = dict.fromkeys(each.subject.lower() for each in findings if each.status == "problem")
    return complain(f"Something needs attention: {', '.join(faults)}.") if faults else 0
