"""The `failure-rate` command bounds how often decryption fails."""

import click

from hqcdse.base.files import json_text
from hqcdse.base.parameter_sets import NOT_STANDARD
from hqcdse.cli import vector_options as shared
from hqcdse.schemes import hqc_model
from hqcdse.schemes.hqc.failure import failure_bound


@click.command("failure-rate")
@click.argument("scheme")
@shared.revision_option
@shared.own_set_options
@click.option("--json", "as_json", is_flag=True, help="The result as data.")
def failure_rate(scheme: str, revision: str | None, as_json: bool, **changes: int | None) -> None:
    """Give the 2025 specification's bound on HQC's rate of decryption failures.

    SCHEME is hqc-1, hqc-3 or hqc-5. The bound says nothing of how hard a set is to attack.
    """
    model = hqc_model(scheme, revision, **changes)
    exponent = failure_bound(model.params).failure_log2

    values = {"n": model.params.n, **model.params.set_values}
    sizes = {"pk_bytes": model.sizes["pk"], "ct_bytes": model.sizes["ct"]}
    if as_json:
        data = {"scheme": model.scheme, "revision": model.revision, **values, **sizes}
        remark = NOT_STANDARD if model.own_parameters else None
        click.echo(json_text(data | {"failure_rate": exponent, "parameter_set": remark}), nl=False)
        return
    click.echo(model.title)
    click.echo(", ".join(f"{name} = {value}" for name, value in (values | sizes).items()))
    click.echo(f"Failure rate: at most 2^{exponent:.1f}, by the 2025 specification's bound.")
