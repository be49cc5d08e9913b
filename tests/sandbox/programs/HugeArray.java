// expect: MLE
public class HugeArray {
    public static void main(String[] args) { System.out.println(new long[100_000_000].length); }
}
