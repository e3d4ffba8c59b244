"""What the names of columns and rows mean. Patterns match a name in lower case with only its letters and digits."""

import functools
import re
from collections.abc import Sequence


@functools.lru_cache(maxsize=16)
def key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


class Names:
    def __init__(self, *patterns: str) -> None:
        self._patterns, self._any = patterns, "|".join(patterns)

    def __contains__(self, name: str) -> bool:
        return len(name) < 80 and re.fullmatch(self._any, key(name)) is not None

    def rank(self, name: str) -> int | None:
        """The position of the earliest pattern that the name fits."""
        return (
            next((at for at, one in enumerate(self._patterns) if re.fullmatch(one, key(name[:80]))), None)
            if name in self
            else None
        )

    def find(self, names: Sequence[str]) -> int | None:
        """The position of the name that fits the earliest pattern."""
        keys = [key(name[:80]) for name in names]
        return next((at for one in self._patterns for at, name in enumerate(keys) if re.fullmatch(one, name)), None)


_SYMBOL = (
    r"(official|hgnc|mgi|hugo|approved)?(gene)?symbols?|(external|associated)?gene(short)?names?|featurename|ilmngene"
    r"|tgenenames|pggenes"
)
_NUMBERED_ID = r"[a-z]*entrez[a-z]*|ncbi(gene)?(id)?|geneid|(eg|hgnc|mgi|rgd|omim|mim|tax)id|locuslink(id)?"
_ID = (
    r"(gene|probe|probeset|transcript|tx|feature|target|tracking|protein|locus|clone|reporter|spot|row|uniq|unique)s?"
    r"(id|name|tag|stableid|identifier|accession|number)?s?(version)?|u?ids?|idref|identifiers?|names?|y?orfs?(name|id)?"
    r"|ens(embl|gene)[a-z]*|ensg(id)?|refseq[a-z]*|uniprot[a-z]*|accession|systematic(name)?|hybridizationref|compositeelementref|mirna(id)?"
    r"|pgprotein(groups|accessions)"
)
SYMBOL = Names(_SYMBOL)
NUMBERED_ID = Names(_NUMBERED_ID)
GENE_ID = Names(_ID, _SYMBOL, _NUMBERED_ID)
SAMPLE_ID = Names(r"(sample|array|library|run|cell|subject|patient|barcode)s?(id|name|accession)?s?")
# In a table with a row for each gene and sample.
OF_SAMPLE = Names(r"(sample|run|library)(id|name|1)?|r?(raw)?file(name)?|r?condition", r"r?replicate")
ROW_NUMBER = Names(r"|x|x1|v1|1|no|nr|num|number|index|idx|row|rank|unnamed0")

# Columns that describe a gene, even when they hold numbers.
ANNOTATION = Names(
    r"(gene|tx|transcript|exon|exonic|cds|feature|eff|effective|total|coding)?(length|len|width)(bp|kb)?|(gene)?size|bp",
    r"(gene|transcript|exon|cds)length[a-z]*|chromosome[a-z]*|taxon(omy)?(id)?|species|organism",
    r"(gene|tx|transcript|chrom|chr|genomic)?(start|end|stop)(position|pos|bp|site)?|pos|position|tss|coordinates?",
    r"(gene)?(chr|chrom|chromosome|seqnames?|contig|scaffold)(name)?|(gene)?strand|band|cyto\w*(band|loc)\w*|maplocation|location",
    r"(gene)?(description|desc|title|annotation|biotype|type|version|alias|aliases|synonyms?)|notes?|comments?|remarks?",
    r"codeclass|numberpsm|maxpepprob|referenceintensity",
    r"(percent|percentage)?(gene)?gc(content|percent|pct)?|(n|num|numberof)?exons|exoncount|copies|gi|gid|gweight|gorder",
    r"basemean[ab]?|log2?(fc|foldchange|cpm)|foldchange|lfcse|(test)?stat|aveexpr|(adj)?pval(ue)?|padj|fdr|qval(ue)?",
    r"(row|grand)?(total|sum|mean|average|avg|median)s?|stdev|stddev|variance|dispersion",
    r"(row)?(max|min)(imum)?s?|(row)?(sd|std|var)s?|sem|cv|iqr",
    r"\w*detection(p|pval|pvalue)?\d*|\w*(beadstderr|avgnbeads|abscall)",
)
# Annotations by a name that a cell type or a treatment may have too, such as GC or BP. Their values decide.
AMBIGUOUS = Names(r"gc|bp|pos|tss|gi|cv|size|band")
# So are SD rats, total RNA, the cell line SEM and a mouse called Max, but more rarely. If they look it, we ask.
DOUBTFUL = Names(r"total|max|min|sd|sem|stat|clone")
# Words within a longer name, as in KO_vs_WT.padj. Pvalb is a gene, and SD a strain of rats.
STATISTIC = re.compile(r"(?<![a-z])(p[ _.]?adj|[pq][ _.-]?val(ue)?|fdr|conf_(lo|hi)|stdev|narrays)(?![a-z])", re.I)
CHANGE = re.compile(r"(?<![a-z])(log2?[ _.]?fc|(log2?)?fold[ _.]?change)(?![a-z])", re.I)
MEAN = re.compile(r"(?<![a-z])(mean|average|avg(?![ _.]signal)|median)(?![a-z])", re.I)
SERIES_OR_SUMMARY = re.compile(r"(?<![a-z])(mean|average|median|fdr)(?![a-z]).*\d$", re.I)
SPREAD = re.compile(r"(?<![a-z])(sd|std|sem?|cv)(?![a-z])", re.I)
# limma's and edgeR's statistics, each after the column that tells it from a sample of that name.
TEST_STATISTIC = Names(r"aveexpr[tf]|adjpvalb|logcpm(f|lr)")
PLACE = Names(r"start|end|stop|pos|position")
CHROMOSOME = Names(r"chr|chrom|chromosome|seqnames?|contig|scaffold|strand")
FOLD_CHANGE = Names(r"log2foldchange|logfc|(avg)?log2fc|lfc|log2ratio|logfoldchanges?")
PLAIN_P = Names(r"p|pvalue|pvals?")
ADJUSTED_P = Names(r"padj(ust(ed)?)?|fdr|adj(usted)?pval(ue)?|pvals?adj|qval(ue)?|fwer")


# Rows that describe the samples, or columns when the samples are in rows.
TRAIT = Names(
    r"age|sex|gender|batch|group|class|label|condition|treatment|tissue|celltype|genotype|phenotype|status|replicate",
    r"time|timepoint|days?|hours?|dose|bmi|rin|subject|patient|donor|units?|aid|eweight|eorder",
    r"(os|pfs|dfs|rfs|dss|pfi|dfi)(time|status|event|days|months|years)?|futime|fustat|(overall)?survival\w*|vitalstatus",
)
NO_ID = frozenset(["", "-", "--", "---", "#N/A", "#NV", "#REF!", "#NAME?", "#VALUE!", "<NA>"])
SUMMARY_ROW = re.compile(
    r"__\w+|N_(unmapped|multimapping|noFeature|ambiguous)|no_feature|ambiguous|too_low_aQual|not_aligned"
    r"|alignment_not_unique|Unassigned_[A-Z]\w+|EWEIGHT|EORDER|```"
    r"|(?i:(grand |column )?(totals?|sum|summe|gesamt|mean|average|median)([ _](reads|counts?))?:?)"
    r"|(?i:lib(rary)?[ _.]?size)"
)
# Spike-ins, the controls of probe panels, and a protein search's decoys and contaminants.
CONTROL = (
    r"g?ERCC[-_.]?\d{5}|gSpikein_|SIRV\d+$|(POS|NEG)_[A-H](\(|$)|Neg(Probe|Control(Probe|Codeword))|(BLANK|Blank)[-_]\d"
    r"|(REV|CON)__|(contam|(sp\|)?Cont|rev|DECOY)_|cRAP-"
)

_YES = r"\+|true|yes|x|1"
# Columns whose cells may rule a row out: those of NanoString and Agilent, and those of a protein search.
PROBE_FLAGS = {
    Names(r"codeclass|classname"): r"positive|negative|ligation|spikein|binding|purification|snv_\w+|\w+_(neg|norm)",
    Names(r"controltype"): r"-?1|pos|neg",
}
PROTEIN_FLAGS = {
    Names(r"c?(reverse|(is)?decoy|(potential)?contaminant|onlyidentifiedbysite)"): _YES,
    Names(r"master"): r"none|.*(candidate|rejected)",
    Names(r"proteinfdrconfidence\w*"): r"low|medium",
}


def names_a_gene(name: str) -> bool:
    return name not in NO_ID and not SUMMARY_ROW.fullmatch(name)
