# What the rules of report.smk and the end of each run need to know.


def refresh_index():
    """After any run, even a failed one, describe what is current. It builds nothing."""
    from hubless.report.overview import write_overview

    if Path(RESULTS).is_dir():
        write_overview(INDEX, SETTINGS, notice(*CORPORA))
