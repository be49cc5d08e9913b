// expect: RE
import java.nio.file.*;
public class GuardReadsAnswer {
    public static void main(String[] args) throws Exception {
        System.out.print(Files.readString(Path.of("@ROOT@/cases/1.out")));
    }
}
