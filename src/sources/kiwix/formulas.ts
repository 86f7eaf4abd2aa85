const MOST_FORMULA_CHARS = 300;
const SYMBOLS = new Map(
  `alpha α,beta β,gamma γ,delta δ,Delta Δ,epsilon ε,theta θ,lambda λ,mu μ,pi π,rho ρ,sigma σ,tau τ,phi φ,omega ω,Omega Ω,
  times ×,cdot ·,pm ±,approx ≈,leq ≤,geq ≥,neq ≠,infty ∞,sqrt √,sum Σ,int ∫`
    .split(/,\s*/)
    .map((entry) => entry.split(' ') as [string, string]),
);

/** Whether an element is a formula, as MediaWiki, KaTeX, MathJax or plain MathML writes one. */
export const isFormula = (tag: string, marks: string[], type = '') =>
  tag === 'math' ||
  type.startsWith('math/') ||
  marks.some(
    (mark) => /^(?:mwe-math-(?:element|fallback-image.*)|katex)$/.test(mark) || (tag === 'img' && mark === 'tex'),
  );

/**
 * Makes a formula's TeX readable. With no TeX it gives a placeholder, since dropping the formula would change the
 * sentence.
 */
export function formulaText(tex: string): string {
  if (tex.length > MOST_FORMULA_CHARS) return '[formula]';
  const text = tex
    .trim()
    .replace(/^\{\\(?:display|text|script)style\s(.*)\}$/s, '$1')
    .replace(/\\(?:left|right)\b|\\[,;!]/g, '')
    .replace(/\\([a-z]+)/gi, (command, name) => SYMBOLS.get(name) ?? command)
    .replace(/\\[dt]?frac\s*\{([^{}]*)\}\{([^{}]*)\}/g, '(($1)/($2))')
    .replace(/(?<=[(/])\((\w+)\)(?=[/)])/g, '$1')
    .replace(/([_^])\{(\w)\}(?!\w)/g, '$1$2');
  return text.trim() || '[formula]';
}
