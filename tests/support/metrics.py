"""Reading a node's metrics as Prometheus would."""

from prometheus_client.parser import text_string_to_metric_families


def samples_in(text):
    return [sample for family in text_string_to_metric_families(text) for sample in family.samples]


def metric(service, name, **labels):
    """The sum of the series with this name and these labels."""
    samples = samples_in(service.http.get("/metrics").text)
    return sum(
        one.value for one in samples if one.name == f"chronicler_{name}" and labels.items() <= one.labels.items()
    )
