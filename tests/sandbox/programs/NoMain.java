// expect: CE
public class NoMain {}
