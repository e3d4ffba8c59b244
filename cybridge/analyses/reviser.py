"""The steps of a revision. Each notes what it makes stale, and the later ones compute only that again."""

from dataclasses import replace
from typing import Any

import pandas as pd

from cybridge.analyses.gene_sets import Factors, together
from cybridge.analyses.pipeline import NO_GO, Go, Pipeline, Table, finished
from cybridge.analyses.results import Revisions
from cybridge.analyses.revised_options import RevisedOptions
from cybridge.analyses.stages import Stages
from cybridge.analyses.study import Study
from cybridge.errors import InputError
from cybridge.genesets import GeneOntology, GeneSetFiles
from cybridge.model import Design
from cybridge.modules import Modules
from cybridge.modules.editing import Editor
from cybridge.modules.imported import TheirModules
from cybridge.options.base import ComputeOptions
from cybridge.options.follow_up import EditOptions, ReviseOptions
from cybridge.options.go import TermOptions
from cybridge.options.modules import ModuleOptions
from cybridge.options.network import NetworkOptions
from cybridge.options.study import DesignOptions, RunOptions
from cybridge.pairs import Compute
from cybridge.progress import note, warn
from cybridge.reading import read_samples
from cybridge.wording import listed

# What is stale in turn when a part of the study is.
_DEPENDENTS = {
    "annotations": ("enrichment",),
    "modules": ("enrichment", "traits", "evaluation"),
    "enrichment": ("regulators",),
    "network": ("evaluation",),
}
# The parts that a command's further tests rest on, and what to call each.
_FIXED = {
    "compare": {"modules": "modules", "network": "networks", "enrichment": "terms"},
    "project": {"modules": "modules", "network": "network"},
    "consensus": {"modules": "modules", "network": "network"},
}
_OF_TRAITS = ("traits", "time", "survival")


class Reviser:
    def __init__(self, study: Study, options: RevisedOptions) -> None:
        assert study.expression
        self.before, self.options, self.asked = study, options, options.asked
        self.stale: set[str] = set()
        self.record: list[str] = []
        self.run = Pipeline(self._settings({}), Stages(threads=self.asked.threads), study.expression, study)
        if study.regulators and study.regulators.given is not None:
            self.run.factors = pd.Index(study.regulators.given)

    def change_design(self, samples: Table | None) -> None:
        study, before = self.before, self.run.expression.design
        design, roles = before, self.options.of(DesignOptions, None)
        if samples is not None:
            design = _with_columns(design, read_samples(samples, list(design.sheet.index)))
            self.record.append("Read a further sample sheet.")
            if not study.params.get("independent"):
                roles.setdefault("subject", None)  # It is looked for, if there is none yet.
        emptied: dict[str, Any] = {name: value for name, value in roles.items() if name in _OF_TRAITS and not value}
        design = replace(design, **emptied).with_roles(roles)
        if samples is None and all(getattr(design, one) == getattr(before, one) for one in (*_OF_TRAITS, "subject")):
            return
        self.run.expression = replace(self.run.expression, design=design)
        self._record(self.options.changed(DesignOptions, study))
        self._outdate("traits")
        if (design.subjects != before.subjects).any():  # Every estimate of chance rests on them.
            self._outdate("design")
            self._outdate(
                *(name for name in ("modules", "network") if name in study.parts and study.parts[name].params)
            )

    def change_annotations(self, go: Go, gene_sets: GeneSetFiles, regulators: Factors) -> None:
        held = self.before.annotations
        if go is None and gene_sets is None and regulators is None:
            return
        if held and (go is None or (isinstance(go, GeneOntology) and not go.release)):
            go = together(held, None if go is None else go.gene_sets)
        now = self.run.add_annotations(go, gene_sets, regulators, required=True)
        if regulators is not None:
            self._outdate("regulators")
            self.record.append("Ranked the regulators that were given.")
        if not now or (held and (now.source, now.params) == (held.source, held.params)):
            return
        self._outdate("annotations")
        tested = [f"GO of {now.release}"] * bool(now.release) + list(now.collections)
        self.record.append(f"Tested {listed(tested, 20)}.")
        if held and (lost := held.collections.keys() - now.collections.keys()):
            warn(f"The new GO replaces the gene sets of {listed(sorted(lost))} too. Give them again to keep them.")

    def change_terms(self) -> None:
        if not (changed := self.options.changed(TermOptions, self.before.enrichment)):
            return
        if not self.run.study.annotations:
            raise InputError(f"`{min(changed)}` needs terms, and this result has none. Give `organism` or `gene_sets`.")
        self._record(changed)
        self._outdate("enrichment")

    def change_modules(self, theirs: TheirModules | None, go: Go) -> None:
        run, modules, asked = self.run, self.before.modules, self.asked
        changed, edited = self.options.changed(ModuleOptions, modules), asked.rename or asked.merge or asked.split
        self._record(changed)
        if changed or theirs is not None or "modules" in self.stale:
            modules = self._new_modules(theirs, go)
        if modules is None:
            if edited or (self.stale and "design" not in self.stale):
                raise InputError("This result has no modules. Give `resolution` or `modules` to add them.")
            return
        modules, enrichment = self._edited(modules) if edited else modules, run.study.enrichment
        if "enrichment" in self.stale:
            modules, enrichment = run.name_modules(replace(modules, identity=run.study.identity))
        run.study = replace(run.study, modules=modules, enrichment=enrichment)
        if "traits" in self.stale:
            run.add_modules(modules)
        if "regulators" in self.stale:
            run.add_regulators()

    def change_network(self) -> None:
        changed = self.options.changed(NetworkOptions, self.before.network)
        if changed or "network" in self.stale:
            self._outdate("network")
            self.run.settings = self._settings(self.options.of_network(self.before.network, "design" not in self.stale))
            self.run.add_network()
            self._record(changed)
            self.record.append("Inferred the network again.")

    def finish(self) -> Study:
        before, run = self.before, self.run
        if not self.record and self.asked.title in (None, before.title):
            raise InputError(
                "Nothing would change. Give an edit (`rename`, `merge`, `split`), a sample sheet, gene sets, or an "
                "option that differs from the result's."
            )
        for step in self.record:
            note(step)
        steps = (*(before.revisions.steps if before.revisions else ()), *self.record)
        study = replace(
            _with_names_repeated(run.study),
            title=self.asked.title or before.title,
            expression=run.expression,
            evaluation=None if "evaluation" in self.stale else before.evaluation,
            revisions=Revisions(steps=steps) if steps else None,
            params=self._params(),
        )
        study = finished(study, run.stages, before.id, run.expression.design.sheet, study.genes[["module"]], steps)
        outdated = {text for name, part in before.parts.items() if name in self.stale for text in part.warnings}
        kept = [text for text in before.warnings if text not in outdated and not (text == NO_GO and study.annotations)]
        return replace(study, warnings=tuple(dict.fromkeys([*kept, *study.warnings])))

    def _new_modules(self, theirs: TheirModules | None, go: Go) -> Modules:
        run, earlier = self.run, self.before.modules
        self._outdate("modules")
        run.settings = self._settings(self.options.of_modules(earlier if theirs is None else None))
        modules = run.find_modules(run.expression, None, theirs, go)
        done = "Found the modules again" if theirs is None else "Took the modules that were given"
        self.record.append(f"{done}, which undid any earlier edits." if self.before.revisions else f"{done}.")
        if earlier and earlier.given_names is not None:
            warn(f"These are new modules, so they lack the names that you gave before: {listed(earlier.given_names)}.")
        return modules

    def _edited(self, modules: Modules) -> Modules:
        asked, editor = self.asked, Editor(modules, self.run.expression)
        if asked.merge or asked.split:
            self._outdate("modules")
        with self.run.stages.timed("edits", "Editing the modules"), Compute.open(asked) as compute:
            for ids in asked.merges:
                editor.merge(ids)
            for one in asked.split:
                editor.split(one.strip())
            for one, name in asked.names_given:
                editor.rename(one, name)
            self.record += editor.record
            return editor.finish(modules.params.get("seed", 0), compute)

    def _outdate(self, *parts: str) -> None:
        command = self.before.command
        for part in parts:
            if fixed := _FIXED.get(command, {}).get(part):
                raise InputError(f"The {fixed} of a result of '{command}' cannot be revised. Run '{command}' again.")
            self.stale.add(part)
            self._outdate(*_DEPENDENTS.get(part, ()))

    def _record(self, options: dict[str, Any]) -> None:
        for name, value in options.items():
            words = (listed(value, 20) or "none") if isinstance(value, tuple) else value
            step = f"Set {name.replace('_', ' ')} to {words}."
            self.record += [step] * (step not in self.record)

    def _settings(self, options: dict[str, Any]) -> RunOptions:
        """For the pipeline's next step, which takes these `options`, and for the tests of terms."""
        terms = self.options.of(TermOptions, self.before.enrichment)
        return RunOptions.parse(terms | options | self.options.of(ComputeOptions, None))

    def _params(self) -> dict[str, Any]:
        """The options that give this result from the matrix, but for the edits."""
        redone = [part.params for name, part in self.run.study.parts.items() if name in self.stale]
        used = {name: value for params in redone for name, value in params.items() if name != "damping"}
        new = (self.options.given | used).items()
        options = set(ReviseOptions.names()).difference(EditOptions.names())
        return self.before.params | {name: value for name, value in new if name in options}


def _with_columns(design: Design, sheet: pd.DataFrame) -> Design:
    """The design with more columns, all of which are traits unless `traits` is given again."""
    for name in sheet.columns.intersection([*design.covariates, *filter(None, [design.condition])]):
        if not sheet[name].astype(object).equals(design.sheet[name].astype(object)):
            raise InputError(
                f"The new sample sheet changes {name!r}, with which the matrix was prepared. Run the analysis again."
            )
    return replace(design, sheet=design.sheet.assign(**sheet), traits=())


def _with_names_repeated(study: Study) -> Study:
    """The study with the modules' present names in the other results that list them."""
    listing = {name: part for name in ("preservation", "consensus", "comparison") if (part := getattr(study, name))}
    if not study.modules:
        return study
    return replace(study, **{name: part.renamed(study.modules.table["name"]) for name, part in listing.items()})
