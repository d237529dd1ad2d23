# What happens before and after the jobs: edits are kept, and the index says what is current.
from contextlib import ExitStack, suppress

from snakemake.dag import DAG

from hubless.jobs import logged_warnings
from hubless.report.outputs import check_demo, keep_edited, mark_real
from hubless.terminal import QUIET_VARIABLE, Status, progress_only

WITH_PREFIX = workflow.modifier.path_modifier  # of a module
FOLDER = Path(WITH_PREFIX.modify(INDEX, "output")).parent
SNAKEMAKE_LOG = FOLDER / "logs" / "snakemake.log"
IS_DEMO = all(path.startswith("demo:") for corpus in CORPORA.values() for path in corpus["paths"])
DEMO_CONFIG = Path(workflow.source_path("../../config.yaml")).read_bytes()
KEPT = []  # lines that say where edited files went
QUIET = os.environ.pop(QUIET_VARIABLE, "")

if QUIET:  # Snakemake says this before anything can be redirected.
    logger.addFilter(lambda record: not str(record.msg).startswith("Assuming unrestricted"))


def execute_with_care(executor_plugin, execute=workflow.execute, **options):
    """Snakemake's handlers would not do: they are skipped when it has no jobs, and in a module."""
    executor = executor_plugin.common_settings
    if IS_DEMO and workflow.is_main_process:
        with plain_errors():
            configs = [os.path.relpath(file) for file in workflow.configfiles]
            check_demo(FOLDER, CORPORA, configs, DEMO_CONFIG)
    if executor.dryrun_exec or not workflow.is_main_process:
        return execute(executor_plugin=executor_plugin, **options)

    quiet = QUIET and executor.local_exec and not workflow.output_settings.quiet
    on_start = workflow._onstart
    workflow._onstart = lambda log: (before_jobs(), on_start(log))
    try:
        with ExitStack() as display:
            if quiet:
                for handler in logger.handlers:
                    handler.nocolor = True
                display.enter_context(progress_only(SNAKEMAKE_LOG, status))
            execute(executor_plugin=executor_plugin, **options)
    except BaseException as error:
        failures = causes(FOLDER / "logs", STARTED) or [unlogged_cause(error)]
        with suppress(OSError):  # a full disk must not bury the first cause
            after_jobs(quiet, failures)
        if jobs_failed(error):
            print(*failures, sep="\n", file=sys.stderr)
            if quiet:
                sys.exit(1)
        raise
    after_jobs(quiet, [])


workflow.execute = execute_with_care


def before_jobs():
    check_word_lists()
    if not IS_DEMO:
        mark_real(FOLDER)
    if workflow.touch:
        return
    jobs = [job for job in workflow.dag.needrun_jobs() if ours(job.output)]
    keep_edits(jobs)
    # Again as each job starts, since a spreadsheet may be saved while the earlier ones run.
    start = workflow.scheduler.run
    workflow.scheduler.run = lambda due, **options: (keep_edits(due), start(due, **options))
    # If a step fails, Snakemake forgets why it was due, and would take later outputs for current.
    for job in jobs:
        workflow.persistence.started(job)


def keep_edits(jobs):
    KEPT.extend(keep_edited([Path(f) for job in jobs for f in job.output if is_edited(f)], FOLDER))


def ours(files):
    """Those of the files that exist in the results folder."""
    return [str(f) for f in files if Path(f).is_relative_to(FOLDER) and Path(f).exists()]


def is_edited(output):
    """Whether a file for people to read has changed since Snakemake saw its job end."""
    from hubless.report.overview import is_users_own

    file = Path(output)
    if file == FOLDER / "index.html":
        return is_users_own(file)
    if not (file.is_file() and file.is_relative_to(FOLDER)) or output.is_temp:
        return False
    parts = file.relative_to(FOLDER).parts
    if parts[0] == "data" or parts[1:2] == ("work",):
        return False
    record = workflow.persistence.metadata(output)
    return not record or record.endtime != file.stat().st_mtime


def status():
    if running := workflow.scheduler and list(workflow.scheduler.running):
        job = min(running, key=lambda job: job.name)
        stage = (job.rule.docstring or job.name).strip().splitlines()[0]
        return Status(workflow.scheduler.finished_jobs, len(workflow.dag), stage)


def jobs_failed(error):
    return str(error).startswith("At least one job")


def unlogged_cause(error):
    if not jobs_failed(error):
        return str(error)
    failed = ", ".join(sorted({job.name for job in workflow.scheduler.failed}))
    return (
        f"{ERROR_MARK}The run was interrupted, or a job ran out of memory or time"
        f"{failed and f' ({failed})'}. The same command continues it; logs are in {FOLDER}/logs."
    )


def current_jobs():
    """Ask Snakemake for the jobs that it would not run again, whichever target needs them."""
    read = [under(f"corpora/{name}", "stats.json", "terms.tsv") for name in CORPORA]
    # One at a time, so that a target that cannot be planned does not hide the others.
    for target in [*read, GLOSSARY, SYNONYM_LISTS, SWEEP, EXPERIMENTS, PAPER]:
        if files := ours(WITH_PREFIX.modify(file, "output") for file in target):
            dag = DAG(
                workflow, workflow.rules, set(files), set(), priorityfiles=(), priorityrules=()
            )
            with suppress(Exception, SystemExit):
                workflow.async_run(dag.init())
                yield from [job for job in dag.jobs if not dag.needrun(job)]


def after_jobs(quiet, failures):
    from hubless.report.overview import Overview, is_users_own

    if not FOLDER.is_dir():
        return
    jobs, page = list(current_jobs()), FOLDER / "index.html"
    warnings = logged_warnings(sorted({log for job in jobs for log in ours(job.log)}))
    overview = Overview(FOLDER, SETTINGS, [f for job in jobs for f in ours(job.output)], warnings)
    KEPT.extend(keep_edited([page] if is_users_own(page) else [], FOLDER))
    lines = KEPT
    if quiet and not failures:
        idle = [] if len(workflow.dag) else ["Nothing to be done: all is up to date."]
        lines = [*idle, *overview.lines(), *KEPT, f"Open {page}"]
    sys.stderr.writelines(f"{line}\n" for line in lines)
    overview.write(page, notice(*CORPORA), failures)
