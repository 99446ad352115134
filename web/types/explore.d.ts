interface Explored extends Tally {
  opening: string | null;
  moves: (Tally & {
    move: string;
    mirrors: string[];
    opening: string | null;
    score: number | null;
  })[];
}
