# WGCNA's modulePreservation alone: signed, all cores, its other settings as they come.
# Arguments: two prepared matrices, genes x samples; a GMT file of the first one's modules; the number of permutations.
suppressMessages(library(WGCNA))
invisible(capture.output(allowWGCNAThreads()))
words <- commandArgs(TRUE)
cohorts <- lapply(c(first = words[1], second = words[2]), function(path) {
  list(data = t(as.matrix(read.delim(path, row.names = 1, check.names = FALSE))))
})
genes <- colnames(cohorts$first$data)
labels <- rep(0, length(genes))
sets <- strsplit(readLines(words[3]), "\t")
for (at in seq_along(sets)) labels[genes %in% sets[[at]]] <- at
taken <- system.time(
  modulePreservation(cohorts, list(first = labels), networkType = "signed", nPermutations = as.integer(words[4]),
                     savePermutedStatistics = FALSE, verbose = 0)
)
cat(sprintf('\n{"seconds": %f}\n', taken[["elapsed"]]))
