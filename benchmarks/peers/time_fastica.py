"""FastICA on standardised genes, with half as many components as samples (16 to 100). Argument: MATRIX."""

import json
import sys
import timeit

import pandas as pd
from sklearn.decomposition import FastICA
from sklearn.preprocessing import scale

if __name__ == "__main__":
    values = scale(pd.read_csv(sys.argv[1], sep="\t", index_col=0).to_numpy(), axis=1)
    model = FastICA(min(max(values.shape[1] // 2, 16), 100), random_state=0)
    print(json.dumps({"seconds": min(timeit.repeat(lambda: model.fit_transform(values), number=1, repeat=2))}))
