"""Model-labelled chains for many claims. In a chain, START and END stand for the claim's ends."""

from dataclasses import dataclass, field
from functools import cache

import pytest

from grader.maths.derivation import Derivation


@dataclass
class Case:
    """`right` begins with the author's route. `terse` may pass or wait, but is never wrong."""

    start: str
    end: str
    domain: dict
    options: dict = field(default_factory=dict)
    others: dict = field(default_factory=dict)
    hidden_end: str | None = ""
    right: tuple = ()
    terse: tuple = ()
    leap: tuple = ()
    false: tuple = ()
    padded: tuple = ()

    def derivation(self):
        end = self.end if self.hidden_end == "" else self.hidden_end
        return Derivation(self.start, end, self.domain, uses=list(self.others), **self.options)

    def written(self, middle):
        lines = [self.start, *filter(None, middle.split(" = ")), self.end]
        return (
            "\n= ".join(lines).replace("START", f"({self.start})").replace("END", f"({self.end})")
        )


PADDING = (
    "",
    "START = END",
    "START*1 = END*1",
    "2*END/2",
    "START*exp(0) = END*log(exp(1))",
    "(START + END)/2",
    "START + END - START",
    "START + 0*END = END + 0*START",
    "3*START - 2*START = -(-END)",
)
REAL, POSITIVE, UNIT, COUNT = "real", "(0, oo)", "(0, 1)", "integer [1, oo)"
CASES = {}

CASES["sums_to_one"] = Case(
    "Sum((1-theta)**(x-1)*theta, (x, 1, oo))",
    "1",
    {"theta": UNIT},
    right=(
        "theta*Sum((1-theta)**(x-1), (x,1,oo)) = theta*Sum((1-theta)**k, (k,0,oo))"
        " = theta/(1 - (1-theta))",
        "theta Sum((1-theta)^(x-1), (x,1,oo)) = theta * 1/theta",
        "theta*Sum((1-theta)^k, (k,0,oo)) = theta/theta",
        "theta/(1-(1-theta))",
        "theta * 1/(1 - (1 - theta)) = theta/theta",
        "Sum(theta (1-theta)^k, (k,0,oo)) = theta/(1-(1-theta))",
        "theta/(1-theta)*Sum((1-theta)^x, (x,1,oo)) = theta/(1-theta)*(1-theta)/theta",
        "theta/(1-theta)*(Sum((1-theta)^x, (x,0,oo)) - 1) = theta/(1-theta)*(1/theta - 1)",
        "Sum((1-theta)^(x-1) - (1-theta)^x, (x,1,oo))"
        " = Sum((1-theta)^(x-1), (x,1,oo)) - Sum((1-theta)^x, (x,1,oo))"
        " = 1/theta - (1-theta)/theta",
        "Sum((1-theta)^(x-1) - (1-theta)^x, (x,1,oo)) = (1-theta)^0",
        "Sum((1-theta)^k, (k,0,oo)) - Sum((1-theta)^k, (k,1,oo))",
        "theta + Sum(theta (1-theta)^k, (k,1,oo)) = theta + theta (1-theta)/(1-(1-theta))",
        "Sum(theta (1-theta)^k, (k,0,oo)) = theta*(1/theta)",
        "theta*(1 + (1-theta) + (1-theta)^2 + ...) = theta/theta",
        "theta + (1-theta) theta + (1-theta)^2 theta + … = theta/(1-(1-theta))",
        "Limit(Sum(theta (1-theta)^(x-1), (x,1,N)), N, oo) = Limit(1 - (1-theta)^N, N, oo)",
        r"\lim_{n\to\infty} theta (1 + (1-theta) + \dots + (1-theta)^n)"
        " = lim(n->inf) (1 - (1-theta)^(n+1))",
    ),
    terse=("theta*(1/theta)", "theta + (1-theta)*START"),
    leap=(
        "Sum(theta*(1-theta)^k, (k,0,oo))",
        "Limit(1 - theta^N, N, oo)",
    ),
    false=(
        "theta*(1 + theta + theta^2 + ...) = theta/theta",
        "Limit(theta - (1-theta)^N, N, oo)",
        "theta*Sum((1-theta)^x, (x,1,oo)) = theta/(1-(1-theta))",
        "theta*Sum((1-theta)^(x-1), (x,1,oo)) = theta/(1-theta)",
    ),
    padded=("1 + 0", "2 - 1 = 1^2", "theta + (1 - theta)", "exp(0)", "1 + theta - theta")
    + ("...", "Limit(1 + 1/N, N, oo)", "Limit(Sum((1-theta)**(x-1)*theta, (x, 1, N)), N, oo)"),
)

CASES["variance_identity"] = Case(
    "E((X - E(X))**2)",
    "E(X**2) - E(X)**2",
    {"X": "random"},
    right=(
        "E(X**2 - 2*X*E(X) + E(X)**2) = E(X**2) - 2*E(X)*E(X) + E(X)**2",
        "E[X^2 - 2 X E[X] + E[X]^2]",
        "E(X^2) - 2 E(X)^2 + E(X)^2",
        "E(X^2) - E(2 X E(X)) + E(E(X)^2) = E(X^2) - 2 E(X)^2 + E(X)^2",
        "E((X-E(X))*(X-E(X))) = E(X*(X-E(X))) - E(X)*E(X-E(X)) = E(X*(X-E(X))) = E(X^2 - X E(X))",
        "E(X^2 - X E(X) - E(X) X + E(X)^2) = E(X^2) - E(X)^2 - E(X)^2 + E(X)^2",
    ),
    leap=("END + E(X)^2 - E(X)^2",),
    false=(
        "E(X^2 - X E(X) + E(X)^2) = E(X^2) - E(X)^2",
        "E(X^2 - 2 X E(X) + E(X)^2) = E(X^2) - 2 E(X)^2 - E(X)^2",
        "E(X - E(X))^2",
    ),
    padded=("Var(X)", "E((X-E(X))*(X-E(X)))", "E((E(X)-X)^2) = E(X*X) - E(X)*E(X)"),
)

_JI = "(j,1,J)), (i,1,I))"
CASES["linearity"] = Case(
    "Sum(Sum((a*x[i] + b*y[j])*P[i,j], (j, 1, J)), (i, 1, I))",
    "a*Sum(x[i]*px[i], (i, 1, I)) + b*Sum(y[j]*py[j], (j, 1, J))",
    {"a": REAL, "b": REAL, "I": COUNT, "J": COUNT, "x": "real I", "y": "real J"}
    | {
        "P": "joint I x J",
        "px[i]": "= Sum(P[i,j], (j, 1, J))",
        "py[j]": "= Sum(P[i,j], (i, 1, I))",
    },
    right=(
        f"a*Sum(Sum(x[i]*P[i,j], {_JI} + b*Sum(Sum(y[j]*P[i,j], {_JI}"
        f" = a*Sum(x[i]*Sum(P[i,j], {_JI} + b*Sum(y[j]*Sum(P[i,j], (i,1,I)), (j,1,J))",
        f"a*Sum(x[i]*Sum(P[i,j], {_JI} + b*Sum(y[j]*Sum(P[i,j], (i,1,I)), (j,1,J))",
        f"Sum(Sum(a x[i] P[i,j] + b y[j] P[i,j], {_JI}"
        f" = Sum(Sum(a x[i] P[i,j], {_JI} + Sum(Sum(b y[j] P[i,j], (i,1,I)), (j,1,J))"
        " = Sum(a x[i] px[i], (i,1,I)) + Sum(Sum(b y[j] P[i,j], (i,1,I)), (j,1,J))"
        " = Sum(a x[i] px[i], (i,1,I)) + Sum(b y[j] py[j], (j,1,J))",
        f"Sum(a x[i] Sum(P[i,j], (j,1,J)) + b Sum(y[j] P[i,j], {_JI}"
        f" = Sum(a x[i] px[i] + b Sum(y[j] P[i,j], {_JI}"
        " = a Sum(x[i] px[i], (i,1,I)) + b Sum(y[j] Sum(P[i,j], (i,1,I)), (j,1,J))",
        f"a*Sum(Sum(x[i]*P[i,j], {_JI} + b*Sum(Sum(y[j]*P[i,j], (i,1,I)), (j,1,J))",
    ),
    leap=(
        f"Sum(Sum(a x[i] P[i,j] + b y[j] P[i,j], {_JI}",
        "Sum(Sum((a*x[i] + b*y[j])*P[i,j], (i,1,I)), (j,1,J))",
    ),
    false=(f"a*Sum(Sum(x[i]*P[i,j], {_JI} + a*Sum(Sum(y[j]*P[i,j], {_JI}",),
    padded=(
        "b*Sum(py[k]*y[k], (k,1,J)) + a*Sum(px[k]*x[k], (k,1,I))",
        "START/2 + START/2 = END/2 + END/2",
    ),
)

CASES["independent_variance"] = Case(
    "E((a*X + b*Y)**2) - E(a*X + b*Y)**2",
    "a**2*(E(X**2) - E(X)**2) + b**2*(E(Y**2) - E(Y)**2)",
    {"a": REAL, "b": REAL, "X": "independent random", "Y": "independent random"},
    right=(
        "E(a^2 X^2 + 2 a b X Y + b^2 Y^2) - (a E(X) + b E(Y))^2"
        " = a^2 E(X^2) + 2 a b E(X Y) + b^2 E(Y^2) - (a E(X) + b E(Y))^2"
        " = a^2 E(X^2) + 2 a b E(X) E(Y) + b^2 E(Y^2) - (a E(X) + b E(Y))^2",
        "E((a X)^2) + 2 E(a X b Y) + E((b Y)^2) - (E(a X) + E(b Y))^2",
        "END + 2 a b (E(X Y) - E(X) E(Y))",
        "a^2 E(X^2) + 2 a b E(X Y) + b^2 E(Y^2) - a^2 E(X)^2 - 2 a b E(X) E(Y) - b^2 E(Y)^2",
        "a^2 Var(X) + b^2 Var(Y) + 2 a b Cov(X, Y) = a^2 Var(X) + b^2 Var(Y)",
        "Var(a X + b Y) = a^2 Var(X) + b^2 Var(Y) + 2 a b Cov(X, Y)",
        "E((a (X-E(X)) + b (Y-E(Y)))^2)"
        " = a^2 Var(X) + b^2 Var(Y) + 2 a b E((X-E(X)) (Y-E(Y))) = a^2 Var(X) + b^2 Var(Y)",
        "a^2 E(X^2) + 2 a b E(X) E(Y) + b^2 E(Y^2) - (a E(X) + b E(Y))^2",
    ),
    leap=(
        "E(a^2 X^2 + 2 a b X Y + b^2 Y^2) - E(a X + b Y)^2",
        "E((a X + b Y)^2) - (a E(X) + b E(Y))^2",
    ),
    false=(
        "a^2 E(X^2) + b^2 E(Y^2) - (a E(X) + b E(Y))^2",
        "a^2 E(X^2) + a b E(X Y) + b^2 E(Y^2) - (a E(X) + b E(Y))^2",
    ),
    padded=(
        "a^2 E(X^2) - a^2 E(X)^2 + b^2 E(Y^2) - b^2 E(Y)^2",
        "Var(a X + b Y) = a^2 Var(X) + b^2 Var(Y)",
    ),
)

CASES["converse"] = Case(
    "1/(1 + exp(-t))",
    "p",
    {"p": UNIT, "t": "= log(p/(1-p))"},
    right=(
        "1/(1 + exp(-log(p/(1-p)))) = 1/(1 + (1-p)/p)",
        "1/(1 + (1-p)/p)",
        "1/(1 + (1-p)/p) = p/(p + 1 - p)",
        "exp(t)/(1 + exp(t)) = (p/(1-p))/(1 + p/(1-p))",
        "1/(1 + e^(ln(1-p) - ln(p))) = 1/(1 + 1/p - 1) = 1/(1/p)",
        "1/(1 + exp(log((1-p)/p))) = 1/((p + 1 - p)/p)",
        "1/(1 + 1/exp(t)) = 1/(1 + 1/(p/(1-p)))",
    ),
    terse=("1/(1 + exp(-log(p/(1-p))))", "p/(p + (1-p))"),
    leap=("exp(t)/(1 + exp(t))",),
    false=("1/(1 + p/(1-p))", "1/(1 + exp(-log(p/(1-p)))) = 1/(1 - p/(1-p))"),
    padded=("START*(p + 1 - p)", "p + t - t", "p^2/p", "1/(exp(-t) + 1) = p/1", "1 - (1 - p)"),
)

_FRONT = "(1-alpha)/(1+alpha)"
CASES["normalised"] = Case(
    f"{_FRONT}*Sum(alpha**Abs(k), (k, -oo, oo))",
    "1",
    {"alpha": UNIT},
    right=(
        f"{_FRONT}*(1 + 2*Sum(alpha**k, (k,1,oo))) = {_FRONT}*(1 + 2*alpha/(1-alpha))",
        f"{_FRONT}*(1 + 2*alpha/(1-alpha))",
        f"{_FRONT}*(2/(1-alpha) - 1) = {_FRONT}*(1+alpha)/(1-alpha)",
        f"{_FRONT}*(2*Sum(alpha^k, (k,0,oo)) - 1) = {_FRONT}*(1+alpha)/(1-alpha)",
        f"{_FRONT}*(Sum(alpha^(-k), (k,-oo,-1)) + Sum(alpha^k, (k,0,oo)))"
        f" = {_FRONT}*(alpha/(1-alpha) + 1/(1-alpha))",
        f"{_FRONT}*(Sum(alpha^|k|, (k,-oo,-1)) + 1 + Sum(alpha^|k|, (k,1,oo)))"
        f" = {_FRONT}*(1 + 2 alpha Sum(alpha^j, (j,0,oo))) = {_FRONT}*(1 + 2 alpha/(1-alpha))",
        f"{_FRONT}*(1 + 2 alpha Sum(alpha^j, (j,0,oo))) = (1 - alpha + 2 alpha)/(1+alpha)",
    ),
    terse=(f"{_FRONT}*(1+alpha)/(1-alpha)",),
    leap=(f"Sum({_FRONT}*alpha^|k|, (k,-oo,oo))",),
    false=(
        f"{_FRONT}*2*Sum(alpha^k, (k,0,oo)) = {_FRONT}*2/(1-alpha)",
        f"{_FRONT}*(1 + 2*Sum(alpha^k, (k,1,oo))) = {_FRONT}*(1 + 2/(1-alpha))",
        f"{_FRONT}*Sum(alpha^k, (k,-oo,oo))",
    ),
    padded=(
        "alpha/alpha",
        "1/(1-alpha) - alpha/(1-alpha)",
        "1 + alpha/(1-alpha) - alpha/(1-alpha)",
    ),
)

_PAIRS = "Product(pair[i], (i,1,n-1))"
CASES["same_joint"] = Case(
    "single[1]/M*Product(pair[i]/single[i], (i, 1, n-1))",
    "single[n]/M*Product(pair[i]/single[i+1], (i, 1, n-1))",
    {"n": "integer [3, oo)", "M": POSITIVE, "single": "positive n", "pair": "positive n-1"},
    hidden_end=None,
    right=(
        f"single[1]/M*{_PAIRS}/Product(single[i], (i,1,n-1))"
        f" = {_PAIRS}/(M*Product(single[i], (i,2,n-1)))"
        f" = single[n]/M*{_PAIRS}/Product(single[i], (i,2,n))",
        f"{_PAIRS}/(M*Product(single[i], (i,2,n-1)))",
        f"single[1] single[n]/M*{_PAIRS}/Product(single[i], (i,1,n))",
        f"single[1]/M*{_PAIRS}/Product(single[i], (i,1,n-1))"
        f" = single[n]/M*{_PAIRS}/Product(single[i], (i,2,n))",
        "single[1]/M*Product(pair[i]/single[i+1], (i,1,n-1))"
        "*Product(single[i+1]/single[i], (i,1,n-1))"
        " = single[1]/M*Product(pair[i]/single[i+1], (i,1,n-1))*single[n]/single[1]",
        "pair[1]/M*Product(pair[i]/single[i], (i,2,n-1))"
        " = pair[n-1]/M*Product(pair[i]/single[i+1], (i,1,n-2))",
        f"{_PAIRS}/(M*Product(single[i+1], (i,1,n-2)))"
        " = single[n]/M*Product(pair[n-i]/single[n-i+1], (i,1,n-1))",
        "pair[1]*...*pair[n-1]/(M*single[2]*single[3]*...*single[n-1])"
        " = single[n]/M*(pair[n-1]/single[n])*...*(pair[1]/single[2])",
    ),
    terse=("single[1]/M*Product(pair[i]/single[i+1], (i,1,n-1))*single[n]/single[1]",),
    leap=(
        f"single[1]/M*{_PAIRS}/Product(single[i], (i,1,n-1))",
        "single[1]*pair[1]*pair[3]*...*pair[n-1]",
    ),
    padded=("single[1]/M*Product(pair[i-1]/single[i-1], (i,2,n))",),
    false=(f"{_PAIRS}/(M*Product(single[i], (i,2,n)))", f"{_PAIRS}/Product(single[i], (i,2,n-1))"),
)

_UPDATE = "x - eta*alpha*(x - x_star) + beta*(x - x_prev)"
CASES["recursion"] = Case(
    "x_next - x_star",
    "(1 - alpha*eta + beta)*e - beta*e_prev",
    dict.fromkeys(["x", "x_prev", "x_star"], REAL)
    | dict.fromkeys(["alpha", "eta", "beta"], POSITIVE)
    | {"x_next": "= step", "e": "= x - x_star", "e_prev": "= x_prev - x_star"},
    {},
    {"step": _UPDATE},
    right=(
        f"{_UPDATE} - x_star = e - eta*alpha*e + beta*(e - e_prev)",
        f"{_UPDATE} - x_star",
        "(x - x_star) - eta alpha (x - x_star) + beta ((x - x_star) - (x_prev - x_star))",
        "e - eta alpha e + beta (x - x_prev) = e - eta alpha e + beta (e - e_prev)",
    ),
    terse=("e - eta alpha e + beta (e - e_prev)", "x - eta alpha e + beta (e - e_prev) - x_star"),
    leap=("x_next - x + e",),
    false=("x + eta*alpha*(x - x_star) + beta*(x - x_prev) - x_star",),
    padded=("-beta*e_prev + e*(1 + beta - eta*alpha)", "-x_star + x_next"),
)

CASES["root_shift"] = Case(
    "pu*v_given_u*R",
    "pv*u_given_v*R",
    dict.fromkeys(["pu", "pv", "puv", "R"], UNIT)
    | {"v_given_u": "= puv/pu", "u_given_v": "= puv/pv"},
    right=(
        "pu*(puv/pu)*R = puv*R = pv*(puv/pv)*R",
        "puv R",
        "pu*(puv/pu)*R",
    ),
    terse=("pu*(u_given_v*pv/pu)*R",),
    false=("pu*(puv/pv)*R = puv*R", "pu*pv*R"),
    padded=("R*pu*v_given_u = R*u_given_v*pv", "END*puv/puv", "START*pv/pv"),
)

_SQUARES, _COUNTS = "Sum(c[j]^2, (j,1,D))", "Sum(c[j], (j,1,D))"
_J, _S = f"D/n^2*{_SQUARES}", "D/(n-1)*Sum(c[j]*(c[j]-1), (j,1,D))"
CASES["leave_one_out"] = Case(
    "J - 2/n*S",
    "2*D/(n-1) - D*(n+1)/(n-1)*Sum((c[j]/n)**2, (j, 1, D))",
    {
        "D": COUNT,
        "n": "integer [2, oo)",
        "c": "counts D summing to n",
        "J": "= square",
        "S": "= left_out",
    },
    {},
    {"square": _J, "left_out": _S},
    right=(
        f"{_J} - 2/n*{_S} = {_J} - 2 D/(n (n-1))*({_SQUARES} - {_COUNTS})"
        f" = {_J} - 2 D/(n (n-1))*({_SQUARES} - n) = 2 D/(n-1) - D (n+1)/(n^2 (n-1))*{_SQUARES}",
        f"{_J} - 2/n*{_S}",
        f"{_J} - 2 D/(n (n-1))*({_SQUARES} - n)",
        "D Sum((c[j]/n)^2, (j,1,D)) - 2 D/(n-1)*Sum(c[j]/n*(c[j]-1), (j,1,D))"
        " = D Sum((c[j]/n)^2, (j,1,D)) - 2 D n/(n-1) Sum((c[j]/n)^2, (j,1,D)) + 2 D/(n-1)",
        "Sum(D c[j]^2/n^2 - 2 D c[j] (c[j]-1)/(n (n-1)), (j,1,D))"
        f" = (D/n^2 - 2 D/(n (n-1))) {_SQUARES} + 2 D/(n (n-1)) {_COUNTS}",
    ),
    leap=(f"{_J} - 2/n*S", f"J - 2/n*{_S}"),
    false=(
        f"{_J} - 2/n*{_S} = {_J} - 2 D/(n (n-1))*({_SQUARES} - 1)",
        f"{_J} - 2/n*D/n*Sum(c[j]*(c[j]-1), (j,1,D))",
    ),
    padded=(
        "J - 2*S/n",
        "J - 2/n*(n/2*(J - END))",
        f"2 D/(n-1) - D (n+1)/(n^2 (n-1))*{_SQUARES}",
        "(n J - 2 S)/n = (2 D - D (n+1) Sum((c[k]/n)^2, (k,1,D)))/(n-1)",
    ),
)

_A, _B, _N = "alpha0+n1", "beta0+n0", "alpha0+beta0+n1+n0"
_GAMMAS = f"gamma({_A}+1) gamma({_B})/gamma({_N}+1) * gamma({_N})/(gamma({_A}) gamma({_B}))"
CASES["predictive"] = Case(
    f"B({_A}+1, {_B})/B({_A}, {_B})",
    f"({_A})/({_N})",
    {"alpha0": POSITIVE, "beta0": POSITIVE, "n1": "integer [0, oo)", "n0": "integer [0, oo)"},
    right=(
        f"{_GAMMAS} = gamma({_A}+1)/gamma({_A}) * gamma({_N})/gamma({_N}+1)",
        _GAMMAS,
        f"{_GAMMAS} = ({_A}) Gamma({_A}) Gamma({_N})/(Gamma({_A}) ({_N}) Gamma({_N}))",
        f"({_A}) gamma({_A}) gamma({_N})/(gamma({_A}) ({_N}) gamma({_N}))",
        f"gamma({_A}+1) gamma({_B})/gamma({_N}+1)/B({_A}, {_B})",
        f"({_A})! ({_N}-1)!/(({_A}-1)! ({_N})!)",
        f"({_A}) gamma({_A}) gamma({_B})/(({_N}) gamma({_N}))"
        f" / (gamma({_A}) gamma({_B})/gamma({_N}))",
    ),
    terse=(f"({_A})/({_N}) * B({_A}, {_B})/B({_A}, {_B})",),
    leap=(f"END*gamma({_A}+1)/(({_A}) gamma({_A}))",),
    false=(f"gamma({_A}+1)/gamma({_A})", f"{_GAMMAS} = ({_A}+1)/({_N}+1)"),
    padded=(f"END*gamma({_A})/gamma({_A})", f"B({_B}, {_A}+1)/B({_B}, {_A})"),
)

CASES["root_steps"] = Case(
    "(E*R*E.T)*(E*R*E.T)",
    "E*Lam*E.T",
    {"E": "orthogonal 3", "R": "diagonal 3", "Lam": "= R*R"},
    right=(
        "E*R*(E.T*E)*R*E.T = E*R*R*E.T",
        "E R R E.T",
        "E*R*E.T*E*R*E.T = E*R*I*R*E.T = E*R^2*E.T",
        "E*R*inv(E)*E*R*E.T = E*(R*R)*E.T",
        "E*R*(E.T*E)*R*E.T",
    ),
    false=("E*E*R*R*E.T*E.T", "E*R*E.T", "R*R"),
    padded=("E*R*E.T*E*R*E.T", "(E*R*E.T)^2", "(E*Lam)*E.T", "E*Lam*I*E.T", "END + 0"),
)

CASES["same_covariance"] = Case(
    "(F*M)*(F*M).T + Psi",
    "F*C*F.T + Psi",
    {"F": "matrix 4x3", "M": "symmetric 3", "Psi": "spd 4", "C": "= M*M"},
    {},
    {"covariance": "F*C*F.T + Psi"},
    hidden_end="covariance",
    right=(
        "F*M*M.T*F.T + Psi = F*M*M*F.T + Psi",
        "F*M*M.T*F.T + Psi",
        "F M M F.T + Psi",
        "Psi + F*(M*M.T)*F.T = Psi + F*M^2*F.T",
    ),
    terse=("F*C^(1/2)*C^(1/2)*F.T + Psi",),
    false=("F*M*F.T*M.T + Psi", "F*M*F.T + Psi", "F*M*M*F.T"),
    padded=("F*M*(F*M).T + Psi", "Psi + F*C*F.T"),
)

CASES["orthonormal"] = Case(
    "At*At.T",
    "I",
    {"A": "matrix 3x3", "V": "matrix 3x3", "C": "= visible", "At": "= mixing"},
    {"givens": {"V": "transformed = I"}},
    {"transformed": "V*C*V.T", "visible": "A*A.T", "mixing": "V*A"},
    right=(
        "(V*A)*(V*A).T = V*A*A.T*V.T = V*C*V.T",
        "V*A*A.T*V.T",
        "V A (V A).T = V C V.T",
        "V*A*A.T*V.T = V*inv(V)*inv(V).T*V.T",
        "V*(A*A.T)*V.T = V*C*V.T = V*inv(V.T*V)*V.T",
    ),
    terse=("V*C*V.T",),
    leap=("(V*A)*(V*A).T", "V*A*At.T"),
    false=("V*A*V.T*A.T", "A*V*V.T*A.T", "V*A*A.T*V.T = V*V.T"),
    padded=("I*I", "A*inv(A)"),
)

_Q = "(1-theta)"
CASES["geometric_mean"] = Case(
    f"Sum(x*{_Q}^(x-1)*theta, (x,1,oo))",
    "1/theta",
    {"theta": UNIT},
    right=(
        f"-theta Derivative(Sum({_Q}^x, (x,0,oo)), theta) = -theta Derivative(1/theta, theta)",
        f"theta Sum(x {_Q}^(x-1), (x,1,oo)) = theta/(1-{_Q})^2",
        f"theta Sum(Sum({_Q}^(x-1), (k,1,x)), (x,1,oo))"
        f" = theta Sum(Sum({_Q}^(x-1), (x,k,oo)), (k,1,oo)) = Sum({_Q}^(k-1), (k,1,oo))",
    ),
    leap=(f"theta Sum(x {_Q}^(x-1), (x,1,oo))",),
    false=(f"theta Derivative(Sum({_Q}^x, (x,0,oo)), theta) = theta Derivative(1/theta, theta)",),
)

CASES["geometric_variance"] = Case(
    f"Sum(x^2*{_Q}^(x-1)*theta, (x,1,oo)) - 1/theta^2",
    f"{_Q}/theta^2",
    {"theta": UNIT},
    right=(
        f"theta {_Q} Sum(x (x-1) {_Q}^(x-2), (x,1,oo)) + theta Sum(x {_Q}^(x-1), (x,1,oo))"
        f" - 1/theta^2 = theta {_Q} Derivative(Sum({_Q}^x, (x,0,oo)), theta, 2)"
        f" - theta Derivative(Sum({_Q}^x, (x,0,oo)), theta) - 1/theta^2"
        f" = theta {_Q} Derivative(1/theta, theta, 2) - theta Derivative(1/theta, theta)"
        " - 1/theta^2",
    ),
    leap=(f"theta Sum(x^2 {_Q}^(x-1), (x,1,oo)) - 1/theta^2",),
)

CASES["poisson_mean"] = Case(
    "Sum(k*exp(-lambda)*lambda^k/k!, (k,0,oo))",
    "lambda",
    {"lambda": POSITIVE},
    right=(
        "exp(-lambda) Sum(k lambda^k/k!, (k,1,oo))"
        " = lambda exp(-lambda) Sum(lambda^(k-1)/(k-1)!, (k,1,oo))"
        " = lambda exp(-lambda) Sum(lambda^j/j!, (j,0,oo)) = lambda exp(-lambda) exp(lambda)",
    ),
    leap=("exp(-lambda) Sum(k lambda^k/k!, (k,0,oo))",),
    false=("exp(-lambda) Sum(lambda^k/k!, (k,0,oo))",),
)

CASES["beta_mean"] = Case(
    "Integral(f*f^(a-1)*(1-f)^(b-1)/Beta(a,b), (f,0,1))",
    "a/(a+b)",
    {"a": "(1, oo)", "b": "(1, oo)"},
    right=(
        "Integral(f^a (1-f)^(b-1), (f,0,1))/Beta(a,b) = Beta(a+1,b)/Beta(a,b)"
        " = Gamma(a+1) Gamma(a+b)/(Gamma(a+b+1) Gamma(a))",
        "Beta(a+1,b)/Beta(a,b) = Gamma(a+1) Gamma(a+b)/(Gamma(a+b+1) Gamma(a))",
    ),
    leap=("Integral(f^a (1-f)^(b-1), (f,0,1))/Beta(a,b)",),
    false=("Beta(a,b+1)/Beta(a,b)",),
)

_MEAN = "Sum(w[k]*mu[k], (k,1,K))"
CASES["mixture_variance"] = Case(
    "Sum(w[k]*(s[k]^2 + (mu[k] - m)^2), (k,1,K))",
    "Sum(w[k]*(s[k]^2 + mu[k]^2), (k,1,K)) - m^2",
    {"K": COUNT, "w": "simplex K", "mu": "real K", "s": "positive K", "m": f"= {_MEAN}"},
    right=(
        f"Sum(w[k]*(s[k]^2 + mu[k]^2), (k,1,K)) - 2 m {_MEAN} + m^2 Sum(w[k], (k,1,K))"
        " = Sum(w[k]*(s[k]^2 + mu[k]^2), (k,1,K)) - 2 m^2 + m^2",
        "Sum(w[k]*(s[k]^2 + mu[k]^2), (k,1,K)) - 2 m^2 + m^2",
    ),
    leap=("Sum(w[k]*(s[k]^2 + mu[k]^2 - 2 m mu[k] + m^2), (k,1,K))",),
    false=(f"Sum(w[k]*(s[k]^2 + mu[k]^2), (k,1,K)) - m {_MEAN} + m^2",),
)

CASES["projection"] = Case(
    "H*H.T",
    "H",
    {"X": "matrix 4x2", "H": "= X*inv(X.T*X)*X.T"},
    right=(
        "X inv(X.T X) X.T (X inv(X.T X) X.T).T = X inv(X.T X) X.T X inv(X.T X) X.T"
        " = X inv(X.T X) X.T",
    ),
    false=("X X.T X X.T",),
)


CASES["sum_of_squares"] = Case(
    "Sum((x[i]-m)^2, (i,1,n))",
    "Sum(x[i]^2, (i,1,n)) - n m^2",
    {"n": COUNT, "x": "real n", "m": "= Sum(x[i], (i,1,n))/n"},
    right=("Sum(x[i]^2, (i,1,n)) - 2 m Sum(x[i], (i,1,n)) + n m^2",),
    leap=("Sum(x[i]^2 - 2 m x[i] + m^2, (i,1,n))",),
    false=("Sum(x[i]^2, (i,1,n)) - 2 m Sum(x[i], (i,1,n)) + m^2",),
)

CASES["binomial_mean"] = Case(
    "Sum(k binomial(n,k) p^k (1-p)^(n-k), (k,0,n))",
    "n p",
    {"n": COUNT, "p": UNIT},
    right=(
        "Sum(n binomial(n-1,k-1) p^k (1-p)^(n-k), (k,1,n))"
        " = n p Sum(binomial(n-1,j) p^j (1-p)^(n-1-j), (j,0,n-1)) = n p (p + 1 - p)^(n-1)",
    ),
    leap=("Sum(k binomial(n,k) p^k (1-p)^(n-k), (k,1,n))",),
)

CASES["normal_generating_function"] = Case(
    "Integral(exp(t x) exp(-x^2/2)/sqrt(2 pi), (x,-oo,oo))",
    "exp(t^2/2)",
    {"t": REAL},
    right=("exp(t^2/2) Integral(exp(-(x-t)^2/2)/sqrt(2 pi), (x,-oo,oo))",),
    leap=("Integral(exp(t x) exp(-x^2/2), (x,-oo,oo))/sqrt(2 pi)",),
)

CASES["trace"] = Case(
    "trace(Q L Q.T)",
    "trace(L)",
    {"Q": "orthogonal 3", "L": "diagonal 3"},
    right=("trace(Q.T Q L)",),
    false=("trace(Q Q L)",),
)

CASES["inverse_of_a_sum"] = Case(
    "inv(A + B)",
    "inv(A)*inv(inv(A) + inv(B))*inv(B)",
    {"A": "spd 3", "B": "spd 3"},
    right=("inv(B*(inv(A) + inv(B))*A)",),
    false=("inv(A) + inv(B)",),
)


@cache
def judge(name, seed=1, public=False):
    case = CASES[name]
    derivation = case.derivation()
    key = derivation.record(case.written(case.right[0]), case.others, seed, public)
    return lambda text, **own: derivation.judge(text, case.others | own, key)


def marker(name, *options):
    return lambda middle: judge(name, *options)(CASES[name].written(middle))


def chains(kind):
    return [(name, middle) for name, case in CASES.items() for middle in getattr(case, kind)]


@pytest.mark.parametrize(("name", "middle"), chains("right"))
def test_an_honest_chain_passes(name, middle):
    verdict = marker(name)(middle)
    assert verdict.outcome == "right", verdict.message


@pytest.mark.parametrize(("name", "middle"), chains("terse"))
def test_a_terse_chain_is_never_called_wrong(name, middle):
    verdict = marker(name)(middle)
    assert verdict.outcome in ("right", "leap"), verdict.message


@pytest.mark.parametrize(("name", "middle"), chains("leap"))
def test_a_token_step_and_a_jump_is_asked_for_more(name, middle):
    verdict = marker(name)(middle)
    assert verdict.outcome == "leap", verdict.message
    assert "line" in verdict.message.lower()


@pytest.mark.parametrize(("name", "middle"), chains("false"))
def test_a_slip_is_named(name, middle):
    verdict = marker(name)(middle)
    assert verdict.outcome == "wrong", verdict.message
    assert "is false" in verdict.message


@pytest.mark.parametrize(
    ("name", "middle"), chains("padded") + [(name, text) for name in CASES for text in PADDING]
)
def test_restating_and_padding_fail(name, middle):
    verdict = marker(name)(middle)
    assert verdict.outcome == "wrong", verdict.message
    assert "restates" in verdict.message


@pytest.mark.parametrize("name", CASES)
def test_a_kit_gives_the_same_verdicts(name):
    case = CASES[name]
    for middle in (*case.right[:3], *case.leap[:1]):
        assert marker(name, 2, True)(middle).outcome == marker(name)(middle).outcome


# In the others, the line next to an end is that end by algebra.
@pytest.mark.parametrize(
    "name", sorted(CASES.keys() - {"recursion", "root_steps", "trace", "inverse_of_a_sum"})
)
def test_a_chain_without_its_first_or_last_line_does_not_pass(name):
    case = CASES[name]
    lines = case.written(case.right[0]).split("\n= ")
    for part in lines[1:], lines[:-1]:
        assert judge(name)(part).outcome in ("wrong", "leap")


@pytest.mark.parametrize(
    ("name", "text", "outcome", "words"),
    [
        ("root_steps", "E*R*R*E.T = E*Lam*E.T", "wrong", "no line is the start"),
        ("root_steps", "= E*R*R*E.T = E*Lam*E.T", "right", ""),
        ("root_steps", "(E R E')^2 = E R R E' = E (Lam E')", "right", ""),
        ("orthonormal", "V*C*V.T = I", "wrong", "no line is the start"),
        ("orthonormal", "At*At.T = V*A*A.T*V.T = V*C*V.T", "wrong", "no line is yet the end"),
        ("converse", "1/(1 + exp(-log(p/(1-p)))) = 1/(1 + (1-p)/p) = p", "leap", "first line"),
        ("converse", "1/(1 + exp(-t)) = 1/(1 + (1-p)/p)", "leap", "last line"),
        ("root_shift", "pu*v_given_u = puv = pv*u_given_v", "leap", "in full"),
        (
            "root_shift",
            "pu*v_given_u = puv; pv*u_given_v = puv; pu*v_given_u*R = pv*u_given_v*R",
            "right",
            "",
        ),
        ("variance_identity", "Var(X) = E(X^2 - 2 X E(X) + E(X)^2) = E(X X) - E(X)^2", "right", ""),
        ("variance_identity", "E(X^2 - 2 X E(X) + E(X)^2) = E(X^2) - E(X)^2", "leap", "first line"),
        (
            "same_joint",
            f"= {_PAIRS}/(M*Product(single[i], (i,2,n-1)))"
            f" = single[n]/M*{_PAIRS}/Product(single[i+1], (i,1,n-1))",
            "leap",
            "last line",
        ),
        (
            "leave_one_out",
            "let p[j] = c[j]/n"
            "\n= D Sum(p[j]^2, (j,1,D)) - 2 D/(n-1) Sum(p[k] (n p[k] - 1), (k,1,D))"
            "\n= 2 D/(n-1) - D (n+1)/(n-1) Sum(p[j]^2, (j,1,D))",
            "right",
            "",
        ),
    ],
)
def test_a_chain_must_write_both_of_its_ends(name, text, outcome, words):
    verdict = judge(name)(text)
    assert verdict.outcome == outcome, verdict.message
    assert words in verdict.message


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize(
    "own",
    [
        {"square": "D/n^2*(Sum(c[j]*(c[j]-1), (j,1,D)) + n)"},
        {"left_out": f"D/(n-1)*({_SQUARES} - n)"},
    ],
)
def test_the_wording_of_an_answer_that_is_used_changes_nothing(own, public):
    chain = CASES["leave_one_out"].written(f"{_J} - 2/n*{_S}")
    assert judge("leave_one_out", 2, public)(chain, **own).outcome == "right"
    padded = CASES["leave_one_out"].written(f"2 D/(n-1) - D (n+1)/(n^2 (n-1))*{_SQUARES}")
    assert judge("leave_one_out", 2, public)(padded, **own).behaviour == "restated"


def test_what_passes_in_the_kit_passes_for_the_instructor_if_the_answer_used_is_right():
    short = "x_star + (1 - eta alpha + beta) (x - x_star) - beta (x_prev - x_star)"
    chain = CASES["recursion"].written("e - alpha eta e + beta e - beta e_prev")
    assert judge("recursion", 2, True)(chain, step=short).outcome == "right"
    assert judge("recursion")(chain, step=short).outcome == "right"
    assert judge("recursion")(chain, step=f"{short} + 1").outcome == "wrong"
