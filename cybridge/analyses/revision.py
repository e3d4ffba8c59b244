"""A saved study with other options, traits or gene sets, or with its modules edited. Only what changes is redone."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Unpack

import pandas as pd

from cybridge.analyses.gene_sets import Factors, together
from cybridge.analyses.pipeline import NO_GO, Go, Pipeline, Table, finished
from cybridge.analyses.results import Revisions
from cybridge.analyses.stages import Stages
from cybridge.analyses.study import Study
from cybridge.errors import InputError
from cybridge.genesets import GeneOntology, GeneSetFiles
from cybridge.model import Design, id_text, keeps_warnings
from cybridge.modules import Modules
from cybridge.modules.editing import Editor
from cybridge.modules.imported import TheirModules
from cybridge.options.base import ComputeOptions, Options, takes
from cybridge.options.follow_up import EditOptions, ReviseOptions
from cybridge.options.go import TermOptions
from cybridge.options.keywords import ReviseKeywords
from cybridge.options.modules import ONLY_UNDER, ModuleOptions
from cybridge.options.network import NetworkOptions
from cybridge.options.study import DesignOptions, RunOptions
from cybridge.pairs import Compute
from cybridge.progress import note, warn
from cybridge.reading import read_samples
from cybridge.wording import listed

_THRESHOLDS = ("threshold", "spearman", "kendall", "nmi")
_PARTS = ("traits", "time", "survival")  # that columns play in the tests of traits alone
_OF_PRUNING = {"beta", "hub_degree", "keep_ensemble"}
# What a result's further tests rest on, so that it cannot be revised.
_FIXED = {
    "compare": ("modules", "network", "terms"),
    "project": ("modules", "network"),
    "consensus": ("modules", "network"),
}


@takes(ReviseOptions)
@keeps_warnings
def revise(
    study: Study,
    go: Go = None,
    *,
    samples: Table | None = None,
    gene_sets: GeneSetFiles = None,
    regulators: Factors = None,
    modules: TheirModules | None = None,
    **options: Unpack[ReviseKeywords],
) -> Study:
    """A study with other options, traits or gene sets, or with modules renamed, merged or split.

    Options that are left out stay as the study has them, and only what changes is computed again. The matrix is not
    needed, and is not prepared again. Each change is recorded in the methods text.

    Parameters
    ----------
    study
        As `analyze` or `load` returns it. It is left unchanged.
    go
        What `load_go` returns, to use in place of the study's GO and gene sets.
    samples
        A sample sheet whose columns join those of the study's, and replace those of the same name.
    gene_sets
        Collections to test beside those that the study has.
    regulators
        Transcription factors to rank for each module, with or without their targets.
    modules
        Another program's modules, in place of the study's.

    Returns
    -------
    Study
        With a list of its `revisions`.

    References
    ----------
    docs/revising.md describes each edit.

    Examples
    --------
    >>> study = cb.revise(cb.demo(top=300), rename={1: "interferon"}, traits=["condition"])
    >>> study.module_table.name[1]
    'interferon'
    """
    if not (isinstance(study, Study) and study.expression):
        raise InputError("Only a whole result of a matrix can be revised, such as one of 'run'. Run this one again.")
    given = _as_text(options)
    asked = ReviseOptions.parse({"preset": study.params.get("preset", "default")} | given)
    if asked.preset != study.params.get("preset", "default"):
        raise InputError("The `preset` also decides how the matrix is prepared. Run the analysis again to change it.")
    revision = _Revision(study, asked, {name: getattr(asked, name) for name in given})
    revision.change_design(samples)
    revision.change_annotations(go, gene_sets, regulators)
    revision.change_modules(modules, go)
    revision.change_network()
    return revision.finish()


def revised_study(result: Study, **inputs: Any) -> Study:
    """`revise` of a saved result."""
    return revise(result, **inputs)


def _as_text(options: Mapping[str, Any]) -> dict[str, Any]:
    """Edits as the command line has them, where Python gave them as a dict, as lists or as numbers."""
    given = dict(options)
    if isinstance(names := given.get("rename"), Mapping):
        given["rename"] = [f"{id_text(one)}={name}" for one, name in names.items()]
    if isinstance(groups := given.get("merge"), list | tuple) and groups:
        is_one_group = not any(isinstance(one, list | tuple) or {"+", ","} & set(str(one)) for one in groups)
        groups = [groups] if is_one_group else groups
        given["merge"] = ["+".join(map(id_text, one)) if isinstance(one, list | tuple) else one for one in groups]
    if (ids := given.get("split")) is not None:
        given["split"] = [id_text(one) for one in (ids if isinstance(ids, list | tuple) else [ids])]
    return given


class _Revision:
    """Changes one thing after another. `stale` names what must then be computed again."""

    def __init__(self, study: Study, asked: ReviseOptions, given: dict[str, Any]) -> None:
        assert study.expression
        self.before, self.asked, self.given = study, asked, given
        self.stale: set[str] = set()
        self.record: list[str] = []
        compute = asked.as_dict(ComputeOptions)
        settings = RunOptions.parse(self._options(TermOptions, study.enrichment) | compute)
        self.run = Pipeline(settings, Stages(threads=asked.threads), study.expression, study)
        if study.regulators and study.regulators.given is not None:
            self.run.factors = pd.Index(study.regulators.given)

    def change_design(self, samples: Table | None) -> None:
        before = design = self.run.expression.design
        if samples is not None:
            design = _with_columns(design, read_samples(samples, list(design.sheet.index)))
        roles = {name: value for name, value in self.given.items() if name in DesignOptions.names()}
        emptied: dict[str, Any] = {name: value for name, value in roles.items() if name in _PARTS and not value}
        design = replace(design, **emptied)
        if samples is not None and not (design.subject or self.before.params.get("independent")):
            roles = {"subject": None} | roles
        design = design.with_roles(roles)
        if samples is not None:
            self.record.append("Read a further sample sheet.")
        if samples is not None or any(getattr(design, one) != getattr(before, one) for one in (*_PARTS, "subject")):
            self.stale.add("traits")
            self.record += _set(self._changed(DesignOptions, self.before.params))
            self.run.expression = replace(self.run.expression, design=design)
        if (design.subjects != before.subjects).any():  # Every estimate of chance rests on them.
            found_here = self.before.modules and not self.before.modules.imported
            self._outdate(*["modules"] * bool(found_here), *["network"] * bool(self.before.network))

    def change_annotations(self, go: Go, gene_sets: GeneSetFiles, regulators: Factors) -> None:
        run, held = self.run, self.before.annotations
        if go is None and gene_sets is None and regulators is None:
            return
        if held and (go is None or (isinstance(go, GeneOntology) and not go.release)):
            go = together(held, None if go is None else go.gene_sets)
        now = run.add_annotations(go, gene_sets, regulators, required=True)
        if regulators is not None:
            self.stale.add("regulators")
            self.record.append("Ranked the regulators that were given.")
        if now and (not held or (now.source, now.params) != (held.source, held.params)):
            self._outdate("terms")
            self.record.append(
                f"Tested {listed([f'GO of {now.release}'] * bool(now.release) + list(now.collections), 20)}."
            )
            if held and (lost := held.collections.keys() - now.collections.keys()):
                warn(f"The new GO replaces the gene sets of {listed(sorted(lost))} too. Give them again to keep them.")

    def change_modules(self, theirs: TheirModules | None, go: Go) -> None:
        run, modules, asked = self.run, self.before.modules, self.asked
        changed = self._changed(
            ModuleOptions, modules.params if modules else {}, shared=bool(modules and modules.params)
        )
        terms = self._changed(TermOptions, self.before.enrichment.params if self.before.enrichment else {})
        if terms and not run.study.annotations:
            raise InputError(
                f"`{min(terms)}` is about terms, and this result has none. Give `organism` or `gene_sets`."
            )
        if terms:
            self._outdate("terms")
        if modules and modules.trained.any() and "terms" in self.stale and not terms:
            self._outdate("modules")  # GO took part in finding them.
        self.record += _set(changed | terms)
        if changed or theirs is not None or "modules" in self.stale:
            modules = self._new_modules(theirs, go)
        if modules is None:
            if asked.rename or asked.merge or asked.split or self.stale & {"terms", "traits", "regulators"}:
                raise InputError("This result has no modules. Give `resolution` or `modules` to add them.")
            return
        if asked.rename or asked.merge or asked.split:
            modules = self._edited(modules)
        enrichment = run.study.enrichment
        if self.stale & {"modules", "terms"}:
            identity = run.study.identity
            modules, enrichment = run.name_modules(replace(modules, identity=identity))
        run.study = replace(run.study, modules=modules, enrichment=enrichment)
        if self.stale & {"modules", "traits"}:
            run.add_modules(modules)
        if self.stale & {"modules", "terms", "regulators"}:
            run.add_regulators()

    def change_network(self) -> None:
        network = self.before.network
        changed = self._changed(NetworkOptions, network.params if network else {}, shared=bool(network))
        if not (changed or "network" in self.stale):
            return
        self._outdate("network")
        options = self._options(NetworkOptions, network)
        from_data = network is not None and len(network.sweep) > 1
        if "threshold" in changed or (from_data and (not changed or changed.keys() - _OF_PRUNING)):
            options = {
                name: value
                for name, value in options.items()
                if name in self.given or name not in (*_THRESHOLDS, "beta", "shortlist", "local_scaling")
            }
        self.run.settings = RunOptions.parse(options | self.asked.as_dict(ComputeOptions))
        self.run.add_network()
        self.record += [*(step for step in _set(changed) if step not in self.record), "Inferred the network again."]

    def finish(self) -> Study:
        before, study = self.before, replace(self.run.study, expression=self.run.expression)
        study = replace(study, title=self.asked.title or study.title)
        if not self.record and study.title == before.title:
            raise InputError(
                "Nothing would change. Give an edit (`rename`, `merge`, `split`), a sample sheet, gene sets, or an "
                "option that differs from the result's."
            )
        for step in self.record:
            note(step)
        if self.stale & {"modules", "network"}:
            study = replace(study, evaluation=None)
        if study.preservation and study.modules:
            study = replace(study, preservation=study.preservation.renamed(study.modules.table["name"]))
        if study.consensus and study.modules:
            study = replace(study, consensus=study.consensus.renamed(study.modules.table["name"]))
        if study.comparison and study.modules:
            study = replace(study, comparison=study.comparison.renamed(study.module_table["name"]))
        steps = (*(before.revisions.steps if before.revisions else ()), *self.record)
        study = replace(study, revisions=Revisions(steps=steps) if steps else None, params=self._params(study))
        outdated = {text for name, part in before.parts.items() if _redone(name, self.stale) for text in part.warnings}
        kept = [text for text in before.warnings if text not in outdated and not (text == NO_GO and study.annotations)]
        made = finished(
            study,
            self.run.stages,
            before.id,
            study.expression and study.expression.design.sheet,
            study.genes[["module"]],
            steps,
        )
        return replace(made, warnings=tuple(dict.fromkeys([*kept, *made.warnings])))

    def _new_modules(self, theirs: TheirModules | None, go: Go) -> Modules:
        run, earlier = self.run, self.before.modules
        self._outdate("modules")
        if theirs is None:
            options = self._options(ModuleOptions, earlier)
            dropped = {"k": ("resolution", "gap"), "resolution": ("k",), "gap": ("k",)}
            dropped_now = [one for name in dropped.keys() & self.given.keys() for one in dropped[name]]
            foreign = ONLY_UNDER["paper" if self.asked.preset == "default" else "default"]
            options = {
                name: value
                for name, value in options.items()
                if name in self.given or name not in (*dropped_now, *foreign)
            }
        else:
            options = {name: value for name, value in self.given.items() if name in ModuleOptions.names()}
        run.settings = RunOptions.parse(
            run.settings.as_dict(TermOptions) | options | self.asked.as_dict(ComputeOptions)
        )
        modules = run.find_modules(run.expression, None, theirs, go)
        self.record.append(
            f"{'Found the modules again' if theirs is None else 'Took the modules that were given'}"
            + (", which ended all earlier edits of them." if self.before.revisions else ".")
        )
        if earlier and earlier.given_names is not None:
            warn(f"These are new modules, so they lack the names that you gave before: {listed(earlier.given_names)}.")
        return modules

    def _edited(self, modules: Modules) -> Modules:
        asked = self.asked
        if asked.merge or asked.split:
            self._outdate("modules")
        with self.run.stages.timed("edits", "Editing the modules"), Compute.open(asked) as compute:
            editor = Editor(modules, self.run.expression)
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
        if fixed := [part for part in parts if part in _FIXED.get(command, ())]:
            raise InputError(
                f"The {fixed[0]} of a result of '{command}' cannot be revised, since its tests rest on that. "
                f"Run '{command}' again."
            )
        self.stale.update(parts)

    def _changed(self, group: type[Options], used: Mapping[str, Any], *, shared: bool = True) -> dict[str, Any]:
        """The options of `group` that were given another value. Those that other groups have too count if `shared`."""
        names = set(group.names()) - {"preset", *ComputeOptions.names(), *([] if shared else ["seed", "damping"])}
        return {name: value for name, value in self.given.items() if name in names and value != used.get(name)}

    def _options(self, group: type[Options], part: Any) -> dict[str, Any]:
        """The options of `group` as `part` used them, with those that were given."""
        options = {"preset": self.asked.preset} | (part.params if part else {}) | self.given
        return {name: value for name, value in options.items() if name in group.names()}

    def _params(self, study: Study) -> dict[str, Any]:
        """The options that give this result from the matrix, but for the edits."""
        params = self.before.params | {
            name: value for name, value in self.given.items() if name not in EditOptions.names()
        }
        for name, part in study.parts.items():
            if _redone(name, self.stale):
                params |= {
                    key: value
                    for key, value in part.params.items()
                    if key in ReviseOptions.names() and key != "damping"
                }
        return params


def _redone(part: str, stale: set[str]) -> bool:
    causes = {
        "annotations": {"terms"},
        "enrichment": {"modules", "terms"},
        "traits": {"modules", "traits"},
        "evaluation": {"modules", "network"},
    }
    return bool(stale & causes.get(part, {part}))


def _set(options: dict[str, Any]) -> list[str]:
    values = {
        name: listed(value, 20) or "none" if isinstance(value, tuple) else value for name, value in options.items()
    }
    return [f"Set {name.replace('_', ' ')} to {value}." for name, value in values.items()]


def _with_columns(design: Design, sheet: pd.DataFrame) -> Design:
    """The design with more columns, all of which are traits unless `traits` is given again."""
    for name in sheet.columns.intersection([*design.covariates, *filter(None, [design.condition])]):
        if (pd.factorize(sheet[name])[0] != pd.factorize(design.sheet[name])[0]).any():
            raise InputError(
                f"The new sample sheet changes {name!r}, with which the matrix was prepared. Run the analysis again."
            )
        sheet = sheet.drop(columns=name)
    return replace(design, sheet=design.sheet.assign(**sheet), traits=())
