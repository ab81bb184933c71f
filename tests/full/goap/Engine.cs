using System.Reflection;

/// <summary>As much of Unity as the script in docs/unity-planner.md needs.</summary>
namespace UnityEngine
{
    public class MonoBehaviour
    {
        static void Main()
        {
            typeof(Worker).GetMethod("Start", BindingFlags.Instance | BindingFlags.NonPublic).Invoke(new Worker(), null);
        }
    }

    public static class Debug
    {
        public static void Log(object message)
        {
            System.Console.WriteLine(message);
        }
    }
}
