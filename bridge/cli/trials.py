"""`footpath trials`."""

import json
from dataclasses import asdict

import typer

from footpath.bridge.cli.terminal import AsJson, open_home


def trials(as_json: AsJson = False) -> None:
    """Show the results of blind trials, as the sidecar last computed them."""
    from footpath.bridge.jobs.trials import results
    from footpath.lab.trials import words

    found = results(open_home()[0])
    if not found and not as_json:
        typer.echo("No trial has run. Set $wgFootpathTrials = true on the wiki, and start one on Special:Trials.")
    for result in found:
        if as_json:
            typer.echo(json.dumps(asdict(result)))
            continue
        typer.echo(f"{words.title(result)} ({result.trial.state})\n{words.verdict(result)} {words.advice(result)}")
        for name, arm in zip(words.ARM_NAMES[result.trial.kind], result.arms, strict=False):
            rate = arm.followed
            shares = f"{rate.share:.0%} ({rate.low:.0%} to {rate.high:.0%})"
            typer.echo(f"  {name.capitalize():20} followed by {shares} of {rate.total:,} readers")
        for one in result.comparisons:
            typer.echo(f"  {words.comparison(result, one)}")
        typer.echo()
