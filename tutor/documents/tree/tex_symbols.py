"""The TeX commands that stand for one character. LaTeX defines them all without a package."""


def _table(pairs: str) -> dict[str, str]:
    return {pair[:-1]: pair[-1] for pair in pairs.split()}


LETTERS = _table(
    "alphaα betaβ gammaγ deltaδ epsilonϵ varepsilonε zetaζ etaη thetaθ iotaι kappaκ lambdaλ muμ nuν xiξ piπ rhoρ "
    "sigmaσ tauτ upsilonυ phiϕ varphiφ chiχ psiψ omegaω GammaΓ DeltaΔ ThetaΘ LambdaΛ XiΞ PiΠ SigmaΣ PhiΦ PsiΨ OmegaΩ "
    "ellℓ"
)
SIGNS = _table(
    "sum∑ prod∏ infty∞ emptyset∅ partial∂ nabla∇ forall∀ exists∃ surd√ top⊤ dots… ldots… cdots⋯ "
    "Vert‖ langle⟨ rangle⟩ lfloor⌊ rfloor⌋ lceil⌈ rceil⌉ vdots⋮ ddots⋱ int∫ bigcup⋃ bigcap⋂ neg¬"
)
OPERATORS = _table("times× cdot· div÷ pm± cup∪ cap∩ setminus∖ ast∗ star⋆ circ∘ odot⊙ otimes⊗ land∧ wedge∧ lor∨ vee∨")
RELATIONS = _table(
    "le≤ leq≤ ge≥ geq≥ ne≠ neq≠ approx≈ sim∼ equiv≡ propto∝ in∈ notin∉ subset⊂ subseteq⊆ mid∣ ll≪ gg≫ "
    "to→ rightarrow→ gets← leftarrow← Rightarrow⇒ Leftrightarrow⇔ mapsto↦ perp⊥ supset⊃ supseteq⊇ simeq≃"
)
ACCENTS = {
    "overline": "\u0304",
    "bar": "\u0304",
    "widehat": "\u0302",
    "hat": "\u0302",
    "widetilde": "\u0303",
    "tilde": "\u0303",
}
