include: "workflow/Snakefile"


# An included file cannot name the default target.
rule default:
    """Build everything that the config asks for."""
    input:
        rules.all.input,
