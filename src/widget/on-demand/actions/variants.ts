/** The radio buttons of the variants on the card that holds `control`. */
export function variantsOf(control: HTMLElement): HTMLInputElement[] {
  return [...(control.closest('article')?.querySelectorAll<HTMLInputElement>('input[name="variant"]') ?? [])];
}

export function checkedVariant(control: HTMLElement): HTMLInputElement | undefined {
  return variantsOf(control).find(({ checked }) => checked);
}
