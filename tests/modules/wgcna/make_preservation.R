# Writes WGCNA's preservation figures for its modules of the female mouse livers in the male ones.
# The stored file comes from WGCNA 1.72. Run in this folder, with the benchmark's folder as the argument.
suppressMessages(library(WGCNA))
folder <- commandArgs(TRUE)[1]
cohort <- function(sex) {
  values <- as.matrix(read.delim(sprintf("%s/expression/mouse_liver_%s.tsv.gz", folder, sex), row.names = 1, quote = ""))
  list(data = t(ifelse(is.na(values), rowMeans(values, na.rm = TRUE), values)))
}
cohorts <- list(female = cohort("female"), male = cohort("male"))
genes <- colnames(cohorts$female$data)
labels <- rep(0, length(genes))
for (set in strsplit(readLines(file.path(folder, "peers/mouse_female.gmt.gz")), "\t")) {
  if (startsWith(set[1], "wgcna.")) labels[genes %in% set] <- as.integer(substring(set[1], 7))
}
found <- modulePreservation(cohorts, list(female = labels), networkType = "signed", nPermutations = 100, quickCor = 0,
                            savePermutedStatistics = FALSE, verbose = 0)$preservation
figures <- cbind(found$observed[[1]][[2]][c("cor.kIM", "medianRank.pres")],
                 found$Z[[1]][[2]][c("Zsummary.pres", "Zdensity.pres", "Zconnectivity.pres")])
write.table(round(figures, 5), "preservation.tsv", sep = "\t", quote = FALSE, col.names = NA)
