# Writes a small simulated count matrix and edgeR's answers for it. Run in this folder. Last run with edgeR 3.40.2.
library(edgeR)
set.seed(1)
means <- exp(rnorm(200, 3, 2)) %o% c(1, 0.3, 2, 1, 5, 1, 0.8, 1.5)
means[1:15, 4:6] <- means[1:15, 4:6] * 30  # A few genes take over some libraries, which is what TMM corrects.
counts <- matrix(rnbinom(length(means), mu = means, size = 8), 200, dimnames = list(paste0("g", 1:200), paste0("s", 1:8)))
fit <- calcNormFactors(DGEList(counts))
save_table <- function(table, name) write.table(table, name, sep = "\t", quote = FALSE)
save_table(counts, "counts.tsv")
save_table(fit$samples["norm.factors"], "edger_factors.tsv")
save_table(round(cpm(fit, log = TRUE), 9), "edger_log_cpm.tsv")
