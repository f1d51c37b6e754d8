"""Each formula of the built-in sheets: its domain, its key, and a slip that students make."""

COUNT, FROM_ZERO, FROM_TWO = "integer [1, oo)", "integer [0, oo)", "integer [2, oo)"
THETA = {"theta": "(0, 1)"}
UNIFORM = {"a": "real", "b": "(a, oo)", "n": COUNT}
MIXTURE = {"K": COUNT, "alpha": "simplex K", "mu": "real K", "sigma": "positive K"}
ABSORBING = {"L": COUNT, "K": "integer [3, oo)", "alpha": "(0, 1)", "beta": "(0, 1 - alpha)"}
FEATURES = {"m": FROM_TWO, "d": COUNT, "lam": "real d", "phi": "real d x m"}
BINS = {"n": FROM_TWO, "D": COUNT, "c": "counts D summing to n"}
NOISE = {"a": "(0, 1)", "sigma": "positive"}
SAMPLE = {"n": COUNT, "x": "real n", "mu": "real", "sigma": "positive"}
PRIOR = {"xbar": "real", "n": COUNT, "mu0": "real", "sigma": "positive", "sigma0": "positive"}
BITS = {"alpha0": "positive", "beta0": "positive", "n1": FROM_ZERO, "n0": FROM_ZERO}
SHAPES = {"alpha": "positive", "beta": "positive"}
FACTOR = {"F": "matrix V x H", "C": "spd H", "Psi": "spd V", "c": "column V"}
PAIRS = {
    "both": COUNT,
    "left": "integer [both, oo)",
    "right": "integer [both, oo)",
    "M": "integer [left + right - both, oo)",
}
STEP = {"alpha": "positive", "eta": "positive"}
NEWTON = {"x": "positive", "x_star": "positive"}
CLASSES = {"alpha": "unit", "c1": "unit", "c2": "unit"}
EXAMPLE = {"n": COUNT, "alpha": "unit", "p": "unit 0..n", "q": "unit 0..n", "x": "binary 0..n"}
WEIGHTED = {"m": COUNT, "f": "unit m", "x": "binary m"}
SQUARES = "Sum((x[i]-mu)^2, (i, 1, n))"
CHANCE = "Product({0}[i]^x[i]*(1-{0}[i])^(1-x[i]), (i, {1}, n))"
LOG_CHANCE = "Sum(x[i]*log({0}[i]) + (1-x[i])*log(1-{0}[i]), (i, 0, n))"

FORMULAS = {
    "geometric.partial_sum": (THETA | {"n": COUNT}, "1 - (1-theta)^n", "1 - (1-theta)^(n+1)"),
    "geometric.mean": (THETA, "1/theta", "(1-theta)/theta"),
    "geometric.second_moment": (THETA, "(2-theta)/theta^2", "1/theta^2"),
    "geometric.variance": (THETA, "(1-theta)/theta^2", "1/theta"),
    "moments.square_about": (
        {"c": "real", "m1": "real", "m2": "(m1^2, oo)"},
        "m2 - 2 c m1 + c^2",
        "(m1 - c)^2",
    ),
    "moments.general_variance": (
        dict.fromkeys(["a", "b", "mx", "my", "mxy"], "real") | {"vx": "positive", "vy": "positive"},
        "a^2 vx + b^2 vy + 2ab(mxy - mx my)",
        "a^2 vx + b^2 vy + 2ab mxy",
    ),
    "clt.standardised": (
        {"Y": "real", "mu": "real", "sigma": "positive", "n": COUNT},
        "sqrt(n)(Y - mu)/sigma",
        "n(Y - mu)/sigma",
    ),
    "clt.mean_y": (UNIFORM, "(a + b)/2", "(b - a)/2"),
    "clt.variance_y": (UNIFORM, "(b - a)^2/(12n)", "(b - a)^2/12"),
    "logistic.odds": (
        {"alpha0": "real", "d": COUNT, "alpha": "real d", "x": "real d"},
        "exp(alpha0 + Sum(alpha[k]*x[k], (k, 1, d)))",
        "exp(-alpha0 - Sum(alpha[k]*x[k], (k, 1, d)))",
    ),
    "logistic.weights": (
        {"mu0": "column d", "mu1": "column d", "Sigma": "spd d"},
        "inv(Sigma)(mu1 - mu0)",
        "(mu1 - mu0) inv(Sigma)",
    ),
    "mixture.mass": (
        {"K": COUNT, "alpha": "simplex K", "c": "unit K"},
        "Sum(alpha[k]*c[k], (k, 1, K))",
        "sum(c)/K",
    ),
    "mixture.mean": (MIXTURE, "Sum(alpha[k]*mu[k], (k, 1, K))", "sum(mu)/K"),
    "mixture.variance": (
        MIXTURE,
        "sum(alpha*(sigma^2 + mu^2)) - sum(alpha*mu)^2",
        "sum(alpha*sigma^2)",
    ),
    "markov.four_step": (
        {"K": FROM_TWO, "A": "transition K", "i": "integer [1, K]", "j": "integer [1, K]"},
        "Sum(Sum(Sum(A[i,u]*A[u,v]*A[v,w]*A[w,j], (w, 1, K)), (v, 1, K)), (u, 1, K))",
        "(A^4)[j, i]",
    ),
    "absorbing.survival": (ABSORBING, "(1-beta)^L", "(1-beta)^(L-1)"),
    "absorbing.length_pmf": (ABSORBING, "beta(1-beta)^(L-1)", "beta alpha^(L-1)"),
    "graphical.parameter_count": ({"K": FROM_TWO}, "2K^3 + K - 3", "2K^3 + 2K^2 + 3K"),
    "undirected.exponent": ({"d": FROM_TWO, "deg": "integer [1, d - 1]"}, "1 - deg", "deg - 1"),
    "expfam.lagrangian": (
        FEATURES | {"p": "positive m", "mu": "real d", "nu": "real"},
        "-sum(p*log(p)) + nu(sum(p) - 1)"
        " + Sum(lam[k]*(Sum(p[j]*phi[k,j], (j, 1, m)) - mu[k]), (k, 1, d))",
        "-sum(p*log(p)) + Sum(lam[k]*(Sum(p[j]*phi[k,j], (j, 1, m)) - mu[k]), (k, 1, d))",
    ),
    "expfam.solution": (
        FEATURES | {"j": "integer [1, m]"},
        "exp(Sum(lam[k]*phi[k,j], (k, 1, d)))/Sum(exp(Sum(lam[k]*phi[k,r], (k, 1, d))), (r, 1, m))",
        "exp(Sum(lam[k]*phi[k,j], (k, 1, d)))",
    ),
    "density.hoeffding_bound": (
        {"n": COUNT, "d": COUNT, "h": "positive", "eps": "positive", "B": "positive"},
        "2 exp(-2 n h^(2d) eps^2/B^2)",
        "2 exp(-2 n h^d eps^2/B^2)",
    ),
    "density.hoeffding_rate": ({"s": "positive", "d": COUNT}, "s/(2s + 2d)", "s/(2s + d)"),
    "density.cv_limit": (
        {"n": FROM_TWO, "t": "integer [0, n(n - 1)]"},
        "(n + t)/(2n^2) - t/(n(n-1))",
        "(n + t)/(2n^2) - t/n^2",
    ),
    "density.square_integral": (BINS, "D/n^2*Sum(c[j]^2, (j, 1, D))", "sum(c^2)/n^2"),
    "density.loo_sum": (BINS, "D/(n-1)*Sum(c[j]*(c[j]-1), (j, 1, D))", "D/n*sum(c*(c-1))"),
    "covariance.stationary_cov": (
        NOISE | {"lag": FROM_ZERO},
        "sigma^2 a^lag/(1 - a^2)",
        "sigma^2 a^lag/(1 - a)",
    ),
    "covariance.exact_cov": (
        NOISE | {"s": COUNT, "t": "integer [s, oo)"},
        "sigma^2 a^(t-s) (1 - a^(2s))/(1 - a^2)",
        "sigma^2 a^(t-s) (1 - a^(2t))/(1 - a^2)",
    ),
    "Gaussian likelihood": (
        SAMPLE,
        "Product(exp(-(x[i]-mu)^2/(2 sigma^2))/sqrt(2 pi sigma^2), (i, 1, n))",
        f"exp(-{SQUARES}/(2 sigma^2))/sqrt(2 pi sigma^2)",
    ),
    "Gaussian log_likelihood": (
        SAMPLE,
        f"-n/2 log(2 pi sigma^2) - {SQUARES}/(2 sigma^2)",
        f"-n log(sigma) - {SQUARES}/(2 sigma^2)",
    ),
    "Gaussian score_mu": (SAMPLE, "Sum(x[i]-mu, (i, 1, n))/sigma^2", "(sum(x) - mu)/sigma^2"),
    "Gaussian score_sigma": (
        SAMPLE,
        f"-n/sigma + {SQUARES}/sigma^3",
        f"-n/sigma - {SQUARES}/sigma^3",
    ),
    "posterior mean": (
        PRIOR,
        "(n sigma0^2 xbar + sigma^2 mu0)/(n sigma0^2 + sigma^2)",
        "(n xbar + mu0)/(n + 1)",
    ),
    "posterior variance": (
        PRIOR,
        "sigma^2 sigma0^2/(n sigma0^2 + sigma^2)",
        "n/sigma^2 + 1/sigma0^2",
    ),
    "table score": (
        THETA | {"n1": FROM_ZERO, "n0": FROM_ZERO},
        "n1/theta - n0/(1-theta)",
        "n1/theta + n0/(1-theta)",
    ),
    "evidence": (
        BITS,
        "gamma(alpha0+n1) gamma(beta0+n0) gamma(alpha0+beta0)"
        "/(gamma(alpha0+beta0+n1+n0) gamma(alpha0) gamma(beta0))",
        "B(alpha0+n1, beta0+n0)",
    ),
    "beta_moment": (
        SHAPES | {"r": "positive"},
        "gamma(alpha+r) gamma(alpha+beta)/(gamma(alpha) gamma(alpha+beta+r))",
        "(alpha/(alpha+beta))^r",
    ),
    "beta_mean": (SHAPES, "alpha/(alpha + beta)", "(alpha - 1)/(alpha + beta - 2)"),
    "next_two_ones": (
        BITS,
        "(alpha0+n1)(alpha0+n1+1)/((alpha0+beta0+n1+n0)(alpha0+beta0+n1+n0+1))",
        "((alpha0+n1)/(alpha0+beta0+n1+n0))^2",
    ),
    "predictive": (
        {
            "alpha0": "positive",
            "beta0": "positive",
            "n1": FROM_ZERO,
            "ns": "integer [n1, oo)",
            "n": "integer [ns, oo)",
        },
        "(alpha0 + n1)/(alpha0 + beta0 + ns)",
        "(alpha0 + n1)/(alpha0 + beta0 + n)",
    ),
    "factor.mean": (FACTOR, "c", "F c"),
    "factor.covariance": (FACTOR, "F*C*F.T + Psi", "F*F.T + Psi"),
    "transformed_cov": ({"V": "matrix d x d", "C": "spd d"}, "V*C*V.T", "V.T*C*V"),
    "visible_cov": ({"A": "matrix d x d"}, "A*A.T", "A.T*A"),
    "new_mixing": ({"V": "matrix d x d", "A": "matrix d x d"}, "V*A", "A*V"),
    "ising.partition": (
        {"theta": "real"},
        "2 exp(-theta) + exp(theta+2) + exp(theta-2)",
        "4 cosh(theta)",
    ),
    "window_mass": (
        {"alpha": "(0, 1)", "w": FROM_ZERO},
        "1 - 2 alpha^(w+1)/(1+alpha)",
        "1 - 2 alpha^w/(1+alpha)",
    ),
    "induction_step": (
        {
            "n": FROM_TWO,
            "P": "transition n",
            "U": "transition n",
            "i": "integer [1, n]",
            "j": "integer [1, n]",
        },
        "Sum(P[i,k]*U[k,j], (k, 1, n))",
        "Sum(P[i,k]*U[j,k], (k, 1, n))",
    ),
    "forward_cpt": (PAIRS, "both/left", "both/M"),
    "backward_cpt": (PAIRS, "both/right", "both/left"),
    "joint_from_counts": (
        {"n": "integer [3, oo)", "single": "positive n", "pair": "positive n-1", "M": "positive"},
        "Product(pair[i], (i, 1, n-1))/(M*Product(single[i], (i, 2, n-1)))",
        "prod(pair)/(M prod(single))",
    ),
    "momentum error": (
        STEP | {"e0": "real", "n": FROM_ZERO},
        "(1 - alpha eta)^n e0",
        "|1 - alpha eta|^n e0",
    ),
    "momentum converges": (
        {"eta": "real", "alpha": "positive"},
        "0 < eta < 2/alpha",
        "0 < eta < 1/alpha",
    ),
    "best_eta": ({"alpha": "positive"}, "1/alpha", "2/alpha"),
    "momentum_step": (
        STEP | {"beta": "positive", "x": "real", "x_prev": "real", "x_star": "real"},
        "x - eta alpha(x - x_star) + beta(x - x_prev)",
        "x - eta alpha(x - x_star) - beta(x - x_prev)",
    ),
    "characteristic": (
        STEP | {"beta": "positive", "c": "real"},
        "c^2 - (1 - alpha eta + beta) c + beta",
        "c^2 - (1 - alpha eta + beta) c - beta",
    ),
    "first_derivative": (NEWTON, "1 - x_star/x", "x_star/x - 1"),
    "second_derivative": (NEWTON, "x_star/x^2", "1/x"),
    "one_step": ({"r": "(-1, oo)"}, "-r^2", "r^2"),
    "relative_error": ({"r0": "(-1, 1)", "n": COUNT}, "-r0^(2^n)", "-r0^(2n)"),
    "Newton converges": ({"r0": "real"}, "-1 < r0 < 1", "r0 < 1"),
    "total_probability": (CLASSES, "alpha c1 + (1-alpha) c2", "c1 + c2"),
    "point_probability": (
        EXAMPLE,
        f"alpha {CHANCE.format('p', 0)} + (1-alpha) {CHANCE.format('q', 0)}",
        f"alpha {CHANCE.format('p', 1)} + (1-alpha) {CHANCE.format('q', 1)}",
    ),
    "posterior_one": (CLASSES, "alpha c1/(alpha c1 + (1-alpha) c2)", "c1/(c1 + c2)"),
    "expected_ll_term": (
        EXAMPLE | {"f": "unit"},
        f"f(log(alpha) + {LOG_CHANCE.format('p')})"
        f" + (1-f)(log(1-alpha) + {LOG_CHANCE.format('q')})",
        f"f {LOG_CHANCE.format('p')} + (1-f) {LOG_CHANCE.format('q')}",
    ),
    "alpha_update": ({"m": COUNT, "f": "unit m"}, "Sum(f[j], (j, 1, m))/m", "sum(f)"),
    "p_update": (WEIGHTED, "Sum(f[j]*x[j], (j, 1, m))/Sum(f[j], (j, 1, m))", "sum(f*x)/m"),
    "q_update": (
        WEIGHTED,
        "Sum((1-f[j])*x[j], (j, 1, m))/Sum(1-f[j], (j, 1, m))",
        "sum((1-f)*x)/(1 - sum(f))",
    ),
    "weight": ({"p": "unit", "q": "unit"}, "log(p(1-q)/(q(1-p)))", "log(p/q)"),
    "root_free_joint": (
        {"n": FROM_TWO, "pair": "unit n-1", "single": "unit n", "deg": "integer [1, oo) n"},
        "Product(pair[e], (e, 1, n-1))/Product(single[v]^(deg[v]-1), (v, 1, n))",
        "prod(pair)/prod(single^deg)",
    ),
}
