# Writes a small simulated study, and the answers of limma and survival for it. Run in this folder.
# Last run with limma 3.54.1 and survival 3.5.3.
library(limma)
library(survival)
set.seed(1)
n <- 24
sheet <- data.frame(
  case = rep(0:1, 12), pair = rep(1:12, each = 2), stage = rep(c("a", "b", "c"), 8),
  batch = rep(c("x", "y", "z", "y"), c(7, 6, 7, 4)), age = round(rnorm(n, 50, 10)),
  months = ceiling(rexp(n, 0.1)), died = rbinom(n, 1, 0.7), row.names = paste0("s", 1:n)
)
level <- runif(120, 2, 12)
values <- level + matrix(rnorm(120 * n), 120) * sqrt(4 / rchisq(120, 4)) * 2 / sqrt(level)
values[1:20, ] <- values[1:20, ] + rep(sheet$case + (sheet$batch == "y") - log(sheet$months) / 2, each = 20)
values[91:120, ][sample(30 * n, 90)] <- NA
values[120, sheet$batch == "z"] <- NA
values <- round(values, 2)
dimnames(values) <- list(paste0("g", 1:120), rownames(sheet))

moderated <- function(formula) eBayes(lmFit(values, model.matrix(formula, sheet)), trend = TRUE)
answer <- function(fit) topTable(fit, "case", Inf, sort.by = "none")[c("logFC", "P.Value")]
answers <- cbind(
  plain = answer(moderated(~case)),
  adjusted = answer(moderated(~ batch + age + case)),
  paired = answer(moderated(~ factor(pair) + batch + case)),
  factor.P.Value = topTable(moderated(~stage), 2:3, Inf, sort.by = "none")$P.Value
)
cox <- t(apply(values[11:30, ], 1, function(gene) {
  alone <- coxph(Surv(months, died) ~ scale(gene), sheet, ties = "breslow")
  adjusted <- coxph(Surv(months, died) ~ age + scale(gene), sheet, ties = "breslow")
  c(alone = exp(coef(alone))[[1]], adjusted = exp(coef(adjusted))[[2]], score_p = summary(alone)$sctest[["pvalue"]])
}))
save_table <- function(table, name) write.table(table, name, sep = "\t", quote = FALSE)
save_table(values, "values.tsv")
save_table(sheet, "sheet.tsv")
save_table(signif(answers, 7), "limma.tsv")
save_table(signif(cox, 7), "cox.tsv")
